"""Every query. `Database` runs each call to the service as one transaction."""

import sqlite3
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from bot.errors import StorageError
from bot.games.game import Game, Mode, Status
from engine.tictactoe.board import DRAW
from engine.tictactoe.players import Level

_FIELDS = [field.name for field in fields(Game)]
_COLUMNS = ", ".join(_FIELDS)
# Word for word the condition of the open_games index, or SQLite would not use it.
_IS_OPEN = "status IN ('challenge', 'playing') AND mode IN ('solo', 'duel')"


class Tally(NamedTuple):
    """How a person's games against one kind of opponent ended."""

    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Record:
    """A person's results."""

    tallies: dict[str, Tally]  # by level, and "duel"
    unbeaten_run: int


class Store:
    """Reads and writes games and records."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def get(self, game_id: int) -> Game | None:
        """Find a game by its id."""
        return next(iter(self._games("id = ?", game_id)), None)

    def open_game(self, owner_id: int, channel_id: int) -> Game | None:
        """Find a person's own open game in a channel."""
        found = self._games(f"owner_id = ? AND channel_id = ? AND {_IS_OPEN}", owner_id, channel_id)
        return next(iter(found), None)

    def duels_joined(self, user_id: int, channel_id: int) -> list[Game]:
        """List the open duels in a channel to which a person was challenged, latest first."""
        condition = f"opponent_id = ? AND channel_id = ? AND {_IS_OPEN} ORDER BY changed_at DESC"
        return self._games(condition, user_id, channel_id)

    def duels_being_played(self, user_id: int) -> list[Game]:
        """List a person's duels that are under way, on either side and in any channel."""
        condition = "(owner_id = ? OR opponent_id = ?) AND mode = 'duel' AND status = 'playing'"
        return self._games(condition, user_id, user_id)

    def add(self, game: Game) -> None:
        """Store a new game."""
        values = [getattr(game, name) for name in _FIELDS]
        self._execute(
            f"INSERT INTO games ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", values
        )

    def update(self, game: Game) -> None:
        """Store the next version of a game, and count its result if it has one."""
        changes = game.moves, game.status, game.result, game.changed_at, game.version
        updated = self._execute(
            "UPDATE games SET moves = ?, status = ?, result = ?, changed_at = ?, version = ? "
            "WHERE id = ? AND version = ?",
            (*changes, game.id, game.version - 1),
        )
        if not updated.rowcount:
            raise StorageError(f"Game {game.id} is no longer at version {game.version - 1}.")
        if game.result and game.counts:
            self._count(game)

    def delete(self, game: Game) -> None:
        """Remove a game that never began."""
        self._execute("DELETE FROM games WHERE id = ?", [game.id])

    def record(self, user_id: int) -> Record:
        """Read a person's results."""
        query = "SELECT against, wins, draws, losses FROM tallies WHERE user_id = ?"
        tallies = {against: Tally(*counts) for against, *counts in self._execute(query, [user_id])}
        query = "SELECT games FROM unbeaten_runs WHERE user_id = ?"
        (run,) = self._execute(query, [user_id]).fetchone() or [0]
        return Record(tallies, run)

    def erase(self, user_id: int) -> bool:
        """Delete every row that holds a person's id, and say whether there were any."""
        deletions = [
            self._execute("DELETE FROM games WHERE owner_id = ? OR opponent_id = ?", [user_id] * 2),
            self._execute("DELETE FROM tallies WHERE user_id = ?", [user_id]),
            self._execute("DELETE FROM unbeaten_runs WHERE user_id = ?", [user_id]),
        ]
        return any(deleted.rowcount for deleted in deletions)

    def _games(self, condition: str, *values: int) -> list[Game]:
        rows = self._execute(f"SELECT {_COLUMNS} FROM games WHERE {condition}", values)
        return [_as_game(row) for row in rows]

    def _count(self, game: Game) -> None:
        against = game.mode if game.mode is Mode.DUEL else game.level
        for user_id, mark in game.people.items():
            won, drew = game.result == mark, game.result == DRAW
            self._execute(
                "INSERT INTO tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, against) "
                "DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws, "
                "losses = losses + excluded.losses",
                [user_id, against, won, drew, not (won or drew)],
            )
            self._execute(
                "INSERT INTO unbeaten_runs VALUES (?, ?) ON CONFLICT (user_id) "
                "DO UPDATE SET games = CASE WHEN excluded.games THEN games + 1 ELSE 0 END",
                [user_id, won or drew],
            )


def _as_game(row: tuple[Any, ...]) -> Game:
    values = dict(zip(_FIELDS, row, strict=True))
    for name, kind in ("mode", Mode), ("level", Level), ("status", Status):
        values[name] = kind(values[name])
    return Game(**values)
