"""Running the store's transactions on PostgreSQL, beside any number of other processes."""

import asyncio
import socket
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

import psycopg
from psycopg import errors

from bot.errors import StorageError
from bot.games.storage.database import WAIT_SECONDS, UnconfirmedCommit
from bot.games.storage.postgres_server import Connection, Server, reason
from bot.games.storage.store import Store

T = TypeVar("T")

_CONNECTIONS = 4  # at most; each waits on the network for most of its time
_RETRY_SECONDS = 0.1
_GIVE_UP_SECONDS = WAIT_SECONDS + 0.5  # on a server that does not even say no
# The limits are set for each transaction, because a pooler may share sessions between clients.
# The last one frees the rows that a frozen process holds.
_BEGIN = (
    "BEGIN ISOLATION LEVEL SERIALIZABLE; "
    f"SET LOCAL statement_timeout = '{WAIT_SECONDS}s'; "
    "SET LOCAL idle_in_transaction_session_timeout = '5s'"
)
# Transactions run side by side, but one that has lost to others runs alone, and so cannot lose
# for ever. A table serves as the lock because, unlike a SELECT, LOCK waits before the snapshot.
_BESIDE_OTHERS = f"{_BEGIN}; LOCK basecase_format IN ROW SHARE MODE"
_ALONE = f"{_BEGIN}; LOCK basecase_format IN EXCLUSIVE MODE"
_CONFLICTS = errors.SerializationFailure, errors.DeadlockDetected
_OUR_FAULTS = psycopg.IntegrityError, psycopg.DataError, errors.SyntaxError


class Session:
    """A connection that takes the store's queries, whose places are question marks."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.has_written = False
        self.store = Store(self)

    def execute(self, query: str, values: Sequence[object] = ()) -> psycopg.Cursor:
        """Run one query."""
        self.has_written |= not query.startswith("SELECT")
        return self._connection.execute(query.replace("%", "%%").replace("?", "%s"), values)


class Postgres:
    """A few connections, each opened when it is needed, and again when it has broken."""

    def __init__(self, server: Server) -> None:
        self._server = server
        server.prepare()
        self._idle: list[Connection] = []
        self._threads = ThreadPoolExecutor(_CONNECTIONS)

    async def transact(self, work: Callable[[Store], T], seconds: float) -> T:
        """Do some work as if no other transaction ran meanwhile. It may be called several times."""
        transaction = _Transaction(work)
        running = asyncio.get_running_loop().run_in_executor(self._threads, self._run, transaction)
        try:
            return await asyncio.wait_for(running, min(_GIVE_UP_SECONDS, seconds))
        except TimeoutError:
            transaction.abandon()
            raise self._failure(transaction, "it did not answer in time") from None

    async def scrub(self) -> None:
        """Leave deleted rows to the server, whose own vacuum reclaims them."""

    def close(self) -> None:
        """Finish what is waiting, and disconnect."""
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().close()

    def _run(self, transaction: "_Transaction[T]") -> T:
        pause = 0.0  # a first failure is mostly a connection that died while idle
        while True:
            try:
                with self._connection() as connection:
                    return transaction.attempt(connection)
            except _CONFLICTS:
                continue
            except _OUR_FAULTS:
                raise
            except psycopg.Error as error:
                if transaction.may_be_saved or time.perf_counter() >= transaction.deadline:
                    raise self._failure(transaction, reason(error)) from None
            time.sleep(pause)
            pause = _RETRY_SECONDS

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._server.connect()
        try:
            yield connection
        except psycopg.Error as error:
            if not isinstance(error, _CONFLICTS):
                connection.close()  # after a failover, a new one may reach another server
            raise
        finally:
            if not connection.closed:
                self._idle.append(connection)

    def _failure(self, transaction: "_Transaction[T]", cause: str) -> StorageError:
        if transaction.may_be_saved:
            return UnconfirmedCommit(f"{self._server} did not confirm a change: {cause}.")
        return StorageError(f"Cannot use {self._server}: {cause}.")


class _Transaction(Generic[T]):
    """One piece of work. A thread attempts it, and the event loop may give up on it meanwhile."""

    def __init__(self, work: Callable[[Store], T]) -> None:
        self.deadline = time.perf_counter() + WAIT_SECONDS
        self.may_be_saved = False
        self._work = work
        self._lock = threading.Lock()  # so that nothing is committed after "nothing changed"
        self._is_abandoned = self._has_lost = False
        self._connection: Connection | None = None

    def attempt(self, connection: Connection) -> T:
        with self._lock:
            self._connection = connection
            self._stop_if_abandoned()
        try:
            connection.execute(_ALONE if self._has_lost else _BESIDE_OTHERS)
            session = Session(connection)
            result = self._work(session.store)
            with self._lock:
                self._stop_if_abandoned()
                self.may_be_saved = session.has_written
            connection.commit()
            return result
        except _CONFLICTS:
            self.may_be_saved, self._has_lost = False, True
            raise
        finally:
            with suppress(psycopg.Error):
                connection.rollback()  # after a commit this sends nothing
            with self._lock:
                self._connection = None

    def abandon(self) -> None:
        """Forbid the commit, and wake the thread if it is waiting for the server."""
        with self._lock, suppress(OSError, psycopg.Error):
            self._is_abandoned = True
            if self._connection:
                with socket.socket(fileno=socket.dup(self._connection.fileno())) as duplicate:
                    duplicate.shutdown(socket.SHUT_RDWR)

    def _stop_if_abandoned(self) -> None:
        if self._is_abandoned:
            raise StorageError("Nobody is waiting for this transaction.")
