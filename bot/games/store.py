"""All of the SQL."""

import sqlite3
from dataclasses import astuple

from bot.games.game import Game


class Store:
    """Reads and writes games."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def get(self, game_id: int) -> Game | None:
        """Find a game by its id."""
        row = self._execute("SELECT * FROM games WHERE id = ?", [game_id]).fetchone()
        return Game(*row) if row else None

    def open_game(self, owner_id: int, channel_id: int) -> Game | None:
        """Find a person's open game in a channel."""
        query = "SELECT * FROM games WHERE owner_id = ? AND channel_id = ? AND status = 'playing'"
        row = self._execute(query, [owner_id, channel_id]).fetchone()
        return Game(*row) if row else None

    def add(self, game: Game) -> None:
        """Store a new game."""
        self._execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(game))

    def update(self, game: Game) -> None:
        """Store the next version of a game."""
        self._execute(
            "UPDATE games SET moves = ?, status = ?, result = ?, version = ? "
            "WHERE id = ? AND version = ?",
            [game.moves, game.status, game.result, game.version, game.id, game.version - 1],
        )

    def delete(self, game: Game) -> None:
        """Remove a game."""
        self._execute("DELETE FROM games WHERE id = ?", [game.id])

    def empty_log(self) -> None:
        """Move the write-ahead log into the main file."""
        self._execute("PRAGMA wal_checkpoint(TRUNCATE)")
