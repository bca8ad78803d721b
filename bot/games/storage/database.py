"""The database, which by default is a SQLite file: migrated at the start, used from one thread."""

import asyncio
import logging
import math
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar, copy_context
from importlib import resources
from pathlib import Path
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from bot.errors import SetupError, StorageError
from bot.games.storage.sqlite_checks import (
    check_format,
    check_writable,
    explain,
    is_busy,
    open_read_only,
)
from bot.games.storage.store import ERASURES, Store

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

WAIT_SECONDS = 1.5  # for a database in trouble: leaves time to apologise within Discord's three
_TOTAL_WAIT_SECONDS = 2.3  # likewise, for all of one request's transactions together
_QUICK_TO_REWRITE_BYTES = 10_000_000  # about a tenth of a second, during which boards wait
_REST_AFTER_REWRITE = 4  # times as long as it took: boards get four fifths of the thread
_SCRUBBED = "scrubbed"  # the fact that says how many of the erasures have left no trace

_seconds_left = ContextVar("seconds_left", default=math.inf)


class UnconfirmedCommit(StorageError):
    """The connection broke at the last step, so the change may or may not have been saved."""


class Backend(Protocol):
    """Where the games are: a SQLite file, or PostgreSQL. `Database` describes these methods."""

    async def transact(self, work: Callable[[Store], T], seconds: float) -> T:
        """Do some work as one transaction, and wait no more than so many seconds for it."""

    async def scrub(self) -> None:
        """Remove what lingers of deleted rows."""

    def close(self) -> None:
        """Finish what is waiting, and let go."""


def limit_total_wait() -> None:
    """Make the current task's transactions share one allowance of time, from here on."""
    _seconds_left.set(_TOTAL_WAIT_SECONDS)


class Database:
    """Runs functions on the store, each as one transaction, without blocking the event loop."""

    def __init__(self, path: Path | Backend) -> None:
        """Open the SQLite file at `path`. For PostgreSQL, pass a `Backend` in place of a path."""
        self._backend = _SqliteFile(path) if isinstance(path, Path) else path

    async def run(
        self, function: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call `function(store, ...)` as if alone. If it raises, none of its changes are kept.

        When another transaction gets in its way it is called again, so it must change nothing
        but the store.
        """
        context = copy_context()  # a thread does not inherit it, and it holds the person's language
        seconds, began = _seconds_left.get(), time.perf_counter()
        try:
            return await self._backend.transact(
                lambda store: context.run(function, store, *args, **kwargs), seconds
            )
        finally:
            _seconds_left.set(seconds - (time.perf_counter() - began))

    async def look_up(
        self, function: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do as `run` does, for a function that only finds a row by its key.

        SQLite answers that in microseconds and without waiting for any writer, which is far less
        than it costs to hand the question to a thread.
        """
        if isinstance(self._backend, _SqliteFile) and (reader := self._backend.reader):
            with suppress(sqlite3.Error):  # `run` waits for what passes, and explains the rest
                return function(reader, *args, **kwargs)
        return await self.run(function, *args, **kwargs)

    async def scrub(self) -> None:
        """Remove the copies of deleted rows that linger on the disk, where the bot can."""
        await self._backend.scrub()

    def close(self) -> None:
        """Finish what is waiting, and close the database. Closing twice is harmless."""
        self._backend.close()


class _SqliteFile:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._connection = open_database(self._path)
        self._store = Store(self._connection)
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._scrubbing, self._is_scrub_wanted = asyncio.Lock(), False
        self._scrub(rewrite=True)  # in case the bot was killed before it could
        self._reading = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
        self._reading.execute("PRAGMA cache_size = -128")  # KiB; each write empties it anyway
        self._reader = Store(self._reading)

    @property
    def reader(self) -> Store | None:
        """A store for the event loop, except during a rewrite, which a reader would obstruct."""
        return None if self._scrubbing.locked() else self._reader

    async def transact(self, work: Callable[[Store], T], seconds: float) -> T:
        # The wait is counted from now, or each request in a queue would wait in full, in turn.
        deadline = time.perf_counter() + min(WAIT_SECONDS, seconds)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._transact, work, deadline)

    async def scrub(self) -> None:
        """Rewrite the file, because deleted rows linger in its spare space and its log.

        Calls that come together share a rewrite. If the file is large or in use, the rewrite is
        left until it is next closed or opened.
        """
        self._is_scrub_wanted = True
        async with self._scrubbing:
            if not self._is_scrub_wanted:
                return
            self._is_scrub_wanted, began = False, time.perf_counter()
            quick = self._path.stat().st_size <= _QUICK_TO_REWRITE_BYTES
            await asyncio.get_running_loop().run_in_executor(self._thread, self._scrub, quick)
            await asyncio.sleep(_REST_AFTER_REWRITE * (time.perf_counter() - began))

    def close(self) -> None:
        self._thread.shutdown()
        self._reading.close()
        self._scrub(rewrite=True)
        self._connection.close()

    def _scrub(self, rewrite: bool) -> None:
        with suppress(sqlite3.Error):  # what is owed is stored, so a later call will do it
            erasures = self._store.fact(ERASURES)
            if erasures == self._store.fact(_SCRUBBED):
                return
            if rewrite:
                self._connection.execute("VACUUM")
            busy, *_ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if rewrite and not busy:
                self._store.set_fact(_SCRUBBED, erasures)

    def _transact(self, work: Callable[[Store], T], deadline: float) -> T:
        while True:
            try:
                with self._connection:
                    self._connection.execute("BEGIN")
                    return work(self._store)
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise  # faults of this program's, not of the file or the disk
            except sqlite3.DatabaseError as error:
                if not is_busy(error) or time.perf_counter() >= deadline:
                    raise StorageError(explain(self._path, error)) from error
                time.sleep(0.02)


def open_database(path: Path) -> sqlite3.Connection:
    """Open the file, creating or upgrading it. One that cannot be used is left as it was."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _alone_in(path.parent):
            version = _inspect(path) if path.exists() else 0
            connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            try:
                _prepare(connection, version)
            except sqlite3.Error:
                connection.close()
                raise
    except (OSError, sqlite3.Error) as error:
        raise SetupError(explain(path, error)) from None
    log.info("Using the database at %s." if version else "Created a new database at %s.", path)
    return connection


def migrations() -> list[str]:
    """Read the scripts that build the schema. Format version N is the result of the first N."""
    return list(read_scripts("migrations").values())


def read_scripts(folder: str) -> dict[int, str]:
    """Read a folder's migrations in order, by the format that each leads to."""
    files = resources.files("bot.games.storage").joinpath(folder).iterdir()
    scripts = {int(file.name[:3]): file for file in files if file.name.endswith(".sql")}
    return {number: scripts[number].read_text(encoding="utf-8") for number in sorted(scripts)}


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Make processes that start together take turns, so that only the first migrates."""
    with ExitStack() as stack:
        if sys.platform != "win32":  # there, the second fails without harm, and can start again
            import fcntl

            with suppress(OSError):  # some network disks have no locks
                stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _inspect(path: Path) -> int:
    check_writable(path)
    with closing(open_read_only(path)) as connection:
        return check_format(connection, path, migrations())


def _prepare(connection: sqlite3.Connection, version: int) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")  # a commit survives kill -9, without a sync
    connection.execute("PRAGMA secure_delete = ON")  # what /forget erases is overwritten
    connection.execute("PRAGMA cache_size = -512")  # KiB; the system caches the file anyway
    if pending := migrations()[version:]:
        script = "\n".join(pending)
        connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {version + len(pending)}; COMMIT;"
        )
    connection.execute("PRAGMA busy_timeout = 0")  # from here on, Database does the waiting
