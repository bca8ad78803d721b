"""Choosing between the SQLite file and PostgreSQL, and moving from the one to the other."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from bot.errors import SetupError
from bot.games.database import Database
from bot.settings import Settings

if TYPE_CHECKING:
    from bot.games.postgres_server import Server

log = logging.getLogger(__name__)

# psycopg is an extra, and takes memory, so whatever needs it is imported only for DATABASE_URL.


def open_storage(settings: Settings) -> Database:
    """Open PostgreSQL if there is a DATABASE_URL, unless that would leave a file's games behind."""
    path, url = settings.database_path.absolute(), settings.database_url
    if not url:
        return Database(path)
    if path.is_file() and not _was_imported(path, url):
        log.warning(
            "DATABASE_URL is set, but the games are in %s, so Basecase keeps using that file. "
            'To move them to PostgreSQL, stop the bot, run `basecase import "%s"`, and start it '
            "again. To start without them, move the file away.",
            path,
            path,
        )
        return Database(path)
    server = _server(url)
    from bot.games.postgres import Postgres

    return Database(Postgres(server))


def move_to_postgres(path: Path, url: str) -> str:
    """Do `basecase import`, and say how it went."""
    if not url:
        raise SetupError(
            "DATABASE_URL is not set. Set it, in .env or the environment, to the database to copy "
            "into, such as DATABASE_URL=postgresql://name:password@host:5432/basecase."
        )
    server = _server(url)
    from bot.games.importing import import_file

    games = import_file(path, server)
    _leave_note(path)
    return (
        f"Imported {path} into {server}. Games: {games:,}. Basecase uses PostgreSQL from its next "
        "start. The file is unchanged: delete it once all is well, since /forget cannot reach it."
    )


def _server(url: str) -> "Server":
    if not url.lower().startswith("postgres"):
        raise SetupError(
            "DATABASE_URL is not a PostgreSQL address: it must begin with postgresql://. To keep "
            "the games in a SQLite file, unset it. That file's path goes in DATABASE_PATH."
        )
    try:
        from bot.games.postgres_server import Server
    except ImportError:
        raise SetupError(
            "DATABASE_URL needs Basecase's `postgres` extra. In a clone of Basecase, run:\n\n"
            '  pip install ".[postgres]"\n\n'
            "Anywhere else, install what the extra holds:\n\n"
            '  pip install "psycopg[binary]"\n\n'
            "With make, that pip is .venv/bin/pip. To use a SQLite file, unset DATABASE_URL."
        ) from None
    return Server(url)


def _was_imported(path: Path, url: str) -> bool:
    """Ask the server. If it cannot say, the note decides, so that an outage revives no old file."""
    try:
        server = _server(url)
        from bot.games.importing import holds_an_import

        is_imported = holds_an_import(server)
    except SetupError:
        return _note_beside(path).exists()
    if is_imported:  # perhaps from a copy, on another computer
        _leave_note(path)
    return is_imported


def _leave_note(path: Path) -> None:
    with suppress(OSError):  # the file may be on a disk that is read-only
        _note_beside(path).write_text("This database was imported into PostgreSQL.\n")


def _note_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.imported")
