"""The SQLite file: checked and migrated at the start, then used from one thread."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from bot.errors import SetupError, StorageError
from bot.games.store import ERASURES, Store

P = ParamSpec("P")
T = TypeVar("T")

_QUICK_TO_REWRITE_BYTES = 10_000_000  # about a tenth of a second, during which boards wait
_REST_AFTER_REWRITE = 4  # times as long as it took: boards get four fifths of the thread
_SCRUBBED = "scrubbed"  # the fact that says how many of the erasures have left no trace
_LOCK_WAIT_SECONDS = 1.5  # leaves time to apologise within Discord's three seconds


class Database:
    """Runs functions on the store, each as one transaction, without blocking the event loop."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._connection = open_database(self._path)
        self._store = Store(self._connection)
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._scrubbing, self._is_scrub_wanted = asyncio.Lock(), False
        self._scrub(rewrite=True)  # in case the bot was killed before it could

    async def run(
        self, function: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call `function(store, ...)`. If it raises, none of its changes are kept."""
        # The wait is counted from now, or each request in a queue would wait in full, in turn.
        deadline = time.perf_counter() + _LOCK_WAIT_SECONDS
        work = partial(self._transact, partial(function, self._store, *args, **kwargs), deadline)
        # A thread does not inherit the context, which holds the person's language.
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, partial(copy_context().run, work)
        )

    async def scrub(self) -> None:
        """Remove the copies of deleted rows that linger in the file's spare space and its log.

        That takes rewriting the file, so calls that come together share a rewrite. If the file is
        large or in use, the rewrite is left until it is next closed or opened.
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
        """Finish what is waiting, and close the file. Closing twice is harmless."""
        self._thread.shutdown()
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

    def _transact(self, work: Callable[[], T], deadline: float) -> T:
        while True:
            try:
                with self._connection:
                    self._connection.execute("BEGIN")
                    return work()
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise  # faults of this program's, not of the file or the disk
            except sqlite3.DatabaseError as error:
                if not _is_busy(error) or time.perf_counter() >= deadline:
                    raise StorageError(_explain(self._path, error)) from error
                time.sleep(0.02)


def open_database(path: Path) -> sqlite3.Connection:
    """Open the file, creating or upgrading it. One that cannot be used is left as it was."""
    try:
        version = _inspect(path) if path.exists() else 0
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            _prepare(connection, version)
        except sqlite3.Error:
            connection.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise SetupError(_explain(path, error)) from None
    return connection


def migrations() -> list[str]:
    """Read the scripts that build the schema. Format version N is the result of the first N."""
    folder = resources.files("bot.games") / "migrations"
    scripts = sorted((s for s in folder.iterdir() if s.name.endswith(".sql")), key=lambda s: s.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def _inspect(path: Path) -> int:
    """Check an existing file without writing to it, and return its format version."""
    if not path.is_file():
        raise OSError(0, "it is a folder or a device, not a file")
    log, index = (Path(f"{path.resolve()}-{ending}") for ending in ("wal", "shm"))
    for needed in path, path.parent, log, index:
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            raise OSError(0, f"this account may not write to {needed}")
    # Read-only mode creates a log beside the file, so use it only when there is a log to read.
    mode = "mode=ro" if log.exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations()):
            raise SetupError(
                f"The database {path} is from a newer release of Basecase (format {version}; this "
                f"release reads up to {len(migrations())}). Upgrade Basecase, or set "
                "DATABASE_PATH to another file."
            )
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it failed SQLite's integrity check")
        tables = _tables(connection)
        if not ("games" in tables if version > 0 else not tables):
            raise SetupError(
                f"The database {path} is not one of Basecase's. Set DATABASE_PATH to another file."
            )
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(migrations()[:version]))
        if missing := _tables(model) - tables:
            raise sqlite3.DatabaseError(f"it has lost the table {min(missing)}")
    return version


def _tables(connection: sqlite3.Connection) -> set[str]:
    rows = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows}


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


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _explain(path: Path, error: OSError | sqlite3.Error) -> str:
    if _is_busy(error):
        return (
            f"The database {path} is locked. Close the other program that is using it, "
            "or set DATABASE_PATH to another file."
        )
    if isinstance(error, OSError | sqlite3.OperationalError):
        return (
            f"Cannot write to the database {path}: {getattr(error, 'strerror', error)}. Check the "
            "disk's free space and the permissions, or set DATABASE_PATH to another file."
        )
    return (
        f"The database {path} is damaged: {error}. Restore it from a backup, or move it away or "
        "change DATABASE_PATH to start afresh."
    )
