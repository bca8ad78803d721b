"""Every query. `Database` runs each call to the service as one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Protocol

from bot.errors import StorageError
from bot.games.game import Game, Marks, Mode, Status
from engine.tictactoe.players import Level
from engine.variants import CLASSIC, VARIANTS, Variant

ERASURES = "erasures"  # the fact that counts how often someone's data was deleted

_FIELDS = [field.name for field in fields(Game)]
_COLUMNS = ", ".join(_FIELDS)
_TYPES: list[tuple[int, Any]] = [
    (_FIELDS.index("mode"), Mode),
    (_FIELDS.index("level"), Level),
    (_FIELDS.index("status"), Status),
    (_FIELDS.index("marks"), Marks),
    (_FIELDS.index("variant"), VARIANTS.__getitem__),
]
_CHANGING = (
    "moves", "status", "result", "version", "changed_at", "opponent_id", "owner_name",
    "opponent_name", "guild_id", "rating_change", "goal", "slip", "tries",
)  # fmt: skip
_UPDATE = f"UPDATE games SET {' = ?, '.join(_CHANGING)} = ? WHERE id = ? AND version = ?"
# Word for word the conditions of two indexes, or they would not be used.
_IS_OPEN = "status IN ('challenge', 'playing') AND mode IN ('solo', 'duel')"
_IS_UNACCEPTED = "status IN ('challenge', 'declined', 'withdrawn', 'lapsed')"


class Connection(Protocol):
    """What the store needs of a database: sqlite3's `execute`, with `?` for each value."""

    def execute(self, query: str, values: Sequence[Any], /) -> Any:
        """Run one query, and return its cursor."""


class Tally(NamedTuple):
    """How a person's games against one kind of opponent ended."""

    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Record:
    """A person's results."""

    tallies: dict[str, Tally]  # by `tally_key`
    unbeaten_run: int


class Standing(NamedTuple):
    """A person on a leaderboard."""

    user_id: int
    name: str
    points: int  # a rating, or a streak's days


class ErasedDuel(NamedTuple):
    """How a duel ended for the player who was not erased."""

    user_id: int
    name: str
    score: int


def tally_key(variant: Variant, against: str) -> str:
    """Name a line of a record, by a level or "duel": "easy" in classic, else like "5x5:easy"."""
    return str(against) if variant is CLASSIC else f"{variant.name}:{against}"


class Store:
    """Reads and writes games and records."""

    def __init__(self, connection: Connection) -> None:
        self._execute = connection.execute

    # Games

    def get(self, game_id: int) -> Game | None:
        """Find a game by its id."""
        return self._game("id = ?", game_id)

    def open_game(self, owner_id: int, channel_id: int) -> Game | None:
        """Find a person's own open game in a channel."""
        return self._game(f"owner_id = ? AND channel_id = ? AND {_IS_OPEN}", owner_id, channel_id)

    def duels_joined(self, user_id: int, channel_id: int) -> list[Game]:
        """List the open duels in a channel to which a person was challenged, latest first."""
        condition = f"opponent_id = ? AND channel_id = ? AND {_IS_OPEN} ORDER BY changed_at DESC"
        return self._games(condition, user_id, channel_id)

    def duels_being_played(self, user_id: int) -> list[Game]:
        """List a person's duels that are under way, on either side and in any channel."""
        condition = "(owner_id = ? OR opponent_id = ?) AND mode = 'duel' AND status = 'playing'"
        return self._games(condition, user_id, user_id)

    def daily_game(self, day: int, owner_id: int | None = None) -> Game | None:
        """Find a person's game of one day's puzzle, or with None anyone's."""
        if owner_id is None:
            return self._game("day = ?", day)
        return self._game("day = ? AND owner_id = ?", day, owner_id)

    def add(self, game: Game) -> None:
        """Store a new game."""
        values = [game.variant.name if f == "variant" else getattr(game, f) for f in _FIELDS]
        self._execute(
            f"INSERT INTO games ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", values
        )

    def try_update(self, game: Game) -> bool:
        """Store the next version of a game, and count any result. False if another came first."""
        changes = [getattr(game, name) for name in _CHANGING]
        if not self._execute(_UPDATE, [*changes, game.id, game.version - 1]).rowcount:
            return False
        if game.result and game.counts:
            self._count(game)
        return True

    def update(self, game: Game) -> None:
        """Store the next version of a game that was read in this transaction."""
        if not self.try_update(game):
            raise StorageError(f"Game {game.id} is no longer at version {game.version - 1}.")

    def try_share(self, game: Game, now: int, unless_since: int) -> bool:
        """Note that a result is being posted. False if it was posted a moment ago."""
        query = "UPDATE games SET shared_at = ? WHERE id = ? AND shared_at <= ?"
        return bool(self._execute(query, [now, game.id, unless_since]).rowcount)

    def delete(self, game: Game) -> None:
        """Remove a game that never began."""
        self._execute("DELETE FROM games WHERE id = ?", [game.id])

    # Pings

    def pings_sent(self, sender_id: int, target_id: int, since: int) -> int:
        """Count one person's pings of another. Those of erased senders count against everyone."""
        condition = "target_id = ? AND (sender_id = ? OR sender_id IS NULL) AND sent_at > ?"
        return self._number(
            f"SELECT count(*) FROM pings WHERE {condition}", target_id, sender_id, since
        )

    def add_ping(self, game: Game) -> None:
        """Note that a challenge pings."""
        values = [game.id, game.owner_id, game.opponent_id, game.changed_at]
        self._execute("INSERT INTO pings VALUES (?, ?, ?, ?)", values)

    def delete_ping(self, game: Game) -> None:
        """Take back a ping that was never delivered."""
        self._execute("DELETE FROM pings WHERE game_id = ?", [game.id])

    # Records, ratings and streaks

    def record(self, user_id: int) -> Record:
        """Read a person's results."""
        query = "SELECT against, wins, draws, losses FROM tallies WHERE user_id = ?"
        tallies = {against: Tally(*counts) for against, *counts in self._execute(query, [user_id])}
        run = self._number("SELECT games FROM unbeaten_runs WHERE user_id = ?", user_id)
        return Record(tallies, run)

    def rated_duels(self, one_id: int, other_id: int, guild_id: int, since: int) -> int:
        """Count the recent rated duels between two people in a server."""
        query = (
            "SELECT count(*) FROM games WHERE opponent_id IN (?, ?) AND owner_id IN (?, ?) "
            "AND guild_id = ? AND rating_change IS NOT NULL AND changed_at > ?"
        )
        return self._number(query, one_id, other_id, one_id, other_id, guild_id, since)

    def erased_rated_duels(self, user_id: int, guild_id: int, since: int) -> int:
        """Count a person's recent rated duels with people who have since been erased."""
        query = (
            "SELECT count(*) FROM erased_duels WHERE user_id = ? AND guild_id = ? AND rated_at > ?"
        )
        return self._number(query, user_id, guild_id, since)

    def rating(self, guild_id: int, user_id: int) -> int | None:
        """Read a person's rating in a server, if they have one."""
        query = "SELECT rating FROM standings WHERE guild_id = ? AND user_id = ?"
        rating: int | None = (self._execute(query, [guild_id, user_id]).fetchone() or [None])[0]
        return rating

    def enrol(self, guild_id: int, user_id: int, name: str, rating: int | None = None) -> None:
        """Put a person on a server's leaderboard. With no rating given, theirs stays."""
        self._execute(
            "INSERT INTO standings VALUES (?, ?, ?, ?) ON CONFLICT (guild_id, user_id) DO UPDATE "
            "SET name = coalesce(nullif(excluded.name, ''), standings.name), "
            "rating = coalesce(excluded.rating, standings.rating)",
            [guild_id, user_id, name, rating],
        )

    def streak(self, user_id: int) -> tuple[int, int]:
        """Read a person's streak as it stood after their last daily puzzle, and that day."""
        query = "SELECT days, last_day FROM streaks WHERE user_id = ?"
        days, last_day = self._execute(query, [user_id]).fetchone() or (0, -1)
        return days, last_day

    def set_streak(self, user_id: int, days: int, last_day: int) -> None:
        """Store a person's streak."""
        self._execute(
            "INSERT INTO streaks VALUES (?, ?, ?) ON CONFLICT (user_id) "
            "DO UPDATE SET days = excluded.days, last_day = excluded.last_day",
            [user_id, days, last_day],
        )

    def best_ratings(self, guild_id: int, most: int, to_beat: int) -> tuple[list[Standing], int]:
        """List a server's highest ratings, and count those above a given one."""
        source = "standings WHERE guild_id = ? AND rating IS NOT NULL"
        return self._best("rating", source, [guild_id], most, to_beat)

    def best_streaks(
        self, guild_id: int, since_day: int, most: int, to_beat: int
    ) -> tuple[list[Standing], int]:
        """List a server's longest streaks that are still alive, and count those above one."""
        source = (
            "standings JOIN streaks USING (user_id) "
            "WHERE guild_id = ? AND last_day >= ? AND days > 0"
        )
        return self._best("days", source, [guild_id, since_day], most, to_beat)

    # Erasing

    def erase(self, user_id: int) -> bool:
        """Delete a person's id and name from every row, and say whether there were any."""
        for seat, other, sign in ("owner", "opponent", 1), ("opponent", "owner", -1):
            self._execute(
                f"INSERT INTO erased_duels SELECT id, {seat}_id, {seat}_name, "
                f"{sign} * CASE result WHEN 'D' THEN 0 WHEN owner_mark THEN 1 ELSE -1 END, "
                "guild_id, CASE WHEN rating_change IS NOT NULL THEN changed_at END "
                f"FROM games WHERE {other}_id = ? AND mode = 'duel' AND result IS NOT NULL",
                [user_id],
            )
        tables = "tallies", "unbeaten_runs", "standings", "streaks", "erased_duels"
        queries = [
            "DELETE FROM games WHERE owner_id = ?",
            "DELETE FROM games WHERE opponent_id = ?",
            "DELETE FROM pings WHERE target_id = ?",
            # The ping stays, or /forget would be a way round the limit.
            "UPDATE pings SET sender_id = NULL WHERE sender_id = ?",
            *(f"DELETE FROM {table} WHERE user_id = ?" for table in tables),
        ]
        return self._note_erasure(sum(self._execute(q, [user_id]).rowcount for q in queries))

    def erased_duel(self, game_id: int) -> ErasedDuel | None:
        """Find what is left of a duel that one of its players erased."""
        query = "SELECT user_id, name, score FROM erased_duels WHERE game_id = ?"
        row = self._execute(query, [game_id]).fetchone()
        return ErasedDuel(*row) if row else None

    def erase_old(self, challenges_until: int, pings_until: int) -> bool:
        """Delete old pings, and old challenges that were never accepted. True if any were."""
        query = f"DELETE FROM games WHERE changed_at <= ? AND {_IS_UNACCEPTED}"
        challenges = self._execute(query, [challenges_until]).rowcount
        pings = self._execute("DELETE FROM pings WHERE sent_at <= ?", [pings_until]).rowcount
        return self._note_erasure(challenges + pings)

    # Facts

    def fact(self, name: str) -> int:
        """Read a number that the bot keeps about itself. One that was never set is 0."""
        return self._number("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: int) -> None:
        """Store such a number."""
        self._execute(
            "INSERT INTO facts VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            [name, value],
        )

    def _note_erasure(self, rows: int) -> bool:
        if rows:
            self.set_fact(ERASURES, self.fact(ERASURES) + 1)
        return rows > 0

    def _number(self, query: str, *values: int | str) -> int:
        number: int = (self._execute(query, values).fetchone() or [0])[0]
        return number

    def _game(self, condition: str, *values: int) -> Game | None:
        return next(iter(self._games(f"{condition} LIMIT 1", *values)), None)

    def _games(self, condition: str, *values: int) -> list[Game]:
        rows = self._execute(f"SELECT {_COLUMNS} FROM games WHERE {condition}", values)
        return [_as_game(row) for row in rows]

    def _best(
        self, points: str, source: str, values: list[int], most: int, to_beat: int
    ) -> tuple[list[Standing], int]:
        query = f"SELECT user_id, name, {points} FROM {source} ORDER BY 3 DESC, 1 LIMIT ?"
        best = [Standing(*row) for row in self._execute(query, [*values, most])]
        above = self._number(f"SELECT count(*) FROM {source} AND {points} > ?", *values, to_beat)
        return best, above

    def _count(self, game: Game) -> None:
        against = tally_key(game.variant, game.mode if game.mode is Mode.DUEL else game.level)
        for user_id, mark in game.people.items():
            score = game.score(mark)
            self._execute(
                "INSERT INTO tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT (user_id, against) "
                "DO UPDATE SET wins = tallies.wins + excluded.wins, "
                "draws = tallies.draws + excluded.draws, losses = tallies.losses + excluded.losses",
                [user_id, against, *(int(score == kind) for kind in (1, 0, -1))],
            )
            self._execute(
                "INSERT INTO unbeaten_runs VALUES (?, ?) ON CONFLICT (user_id) DO UPDATE "
                "SET games = CASE excluded.games WHEN 0 THEN 0 ELSE unbeaten_runs.games + 1 END",
                [user_id, int(score >= 0)],
            )


def _as_game(row: tuple[Any, ...]) -> Game:
    values = list(row)
    for index, kind in _TYPES:
        values[index] = kind(values[index])
    return Game(*values)
