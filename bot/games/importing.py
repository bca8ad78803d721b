"""Copying a SQLite file into PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

from bot.errors import SetupError
from bot.games.database import migrations
from bot.games.postgres import Session
from bot.games.postgres_server import Connection, Server, reason, stored_format
from bot.games.sqlite_checks import check_format, open_read_only, table_names

_IMPORTED = "imported"  # the fact that says that a file's games have moved here


def import_file(path: Path, server: Server) -> int:
    """Copy a file of any format into an empty database, whole or not at all. Count its games."""
    with _upgraded_copy(path) as source, server.setting_up() as target:
        server.migrate(target)
        tables = sorted(table_names(source) & _table_names(target))
        target.execute(f"LOCK TABLE {', '.join(tables)}")
        for table in tables:
            # A bot that was only started there has left facts, but nobody's data.
            if table != "facts" and target.execute(f"SELECT FROM {table} LIMIT 1").rowcount:
                raise SetupError(
                    f"{server} already holds games or records, so nothing was imported. "
                    "Set DATABASE_URL to an empty database."
                )
        target.execute("DELETE FROM facts")
        try:
            rows = {table: _copy(table, source, target) for table in tables}
        except (psycopg.DataError, psycopg.IntegrityError) as error:
            raise SetupError(
                f"{path} has a row that Basecase did not write: {reason(error)}. "
                "Nothing was imported."
            ) from None
        Session(target).store.set_fact(_IMPORTED, 1)
        target.execute(f"ANALYZE {', '.join(tables)}")
    return rows["games"]


def holds_an_import(server: Server) -> bool:
    """Say whether a file was imported into a database. This writes nothing to it."""
    with server.setting_up() as connection:
        return bool(stored_format(connection) and Session(connection).store.fact(_IMPORTED))


@contextmanager
def _upgraded_copy(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise SetupError(f"There is no file {path}. Try: basecase import data/basecase.db")
    try:
        with closing(sqlite3.connect("")) as copy:  # SQLite deletes a nameless file itself
            with closing(open_read_only(path)) as original:
                original.backup(copy)
            version = check_format(copy, path, migrations(), otherwise="import another file")
            if not version:
                raise SetupError(f"{path} is empty, so there is nothing to import.")
            copy.executescript("\n".join(migrations()[version:]))
            yield copy
    except sqlite3.Error as error:
        raise SetupError(f"Cannot read {path}: {error}. Nothing was imported.") from None


def _table_names(connection: Connection) -> set[str]:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false))"
    return {name for (name,) in connection.execute(query)}


def _copy(table: str, source: sqlite3.Connection, target: Connection) -> int:
    names = [column.name for column in target.execute(f"TABLE {table} LIMIT 0").description or []]
    columns, cursor = ", ".join(names), target.cursor()
    with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copying:
        for row in source.execute(f"SELECT {columns} FROM {table}"):
            copying.write_row(row)
    return cursor.rowcount
