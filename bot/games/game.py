"""One game, as a frozen value. `rules` says how it may change."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, reduce

from engine.tictactoe.board import EMPTY_BOARD, OTHER, X, place, to_move
from engine.tictactoe.players import Level

CLOCK_SECONDS = 600  # to answer a challenge, and for each move of a duel


class Mode(StrEnum):
    """What kind of game it is. Only the first two are anyone's open game, or count in a record."""

    SOLO = "solo"
    DUEL = "duel"
    PRACTICE = "practice"
    PUZZLE = "puzzle"


class Status(StrEnum):
    """Where a game stands, or how it ended."""

    CHALLENGE = "challenge"
    PLAYING = "playing"
    # With a result:
    FINISHED = "finished"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    # Without one:
    SLIPPED = "slipped"  # a puzzle's fastest win was missed
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class Game:
    """A row of the `games` table."""

    id: int
    channel_id: int
    owner_id: int
    mode: Mode = Mode.SOLO
    owner_mark: str = X
    level: Level = Level.UNBEATABLE  # means nothing in a duel
    opponent_id: int | None = None  # None for the bot
    start: str = EMPTY_BOARD
    moves: str = ""  # the slots played since `start`, such as "408"
    status: Status = Status.PLAYING
    result: str | None = None  # 'X', 'O' or 'D'
    version: int = 0
    changed_at: int = 0  # Unix seconds

    @cached_property
    def board(self) -> str:
        """The position that the moves lead to."""
        return reduce(place, self.slots, self.start)

    @property
    def slots(self) -> list[int]:
        """The moves, as numbers."""
        return list(map(int, self.moves))

    @property
    def turn(self) -> str:
        """The mark that moves next."""
        return to_move(self.board)

    @property
    def people(self) -> dict[int, str]:
        """Each person who plays, and their mark."""
        if self.opponent_id is None:
            return {self.owner_id: self.owner_mark}
        return {self.owner_id: self.owner_mark, self.opponent_id: OTHER[self.owner_mark]}

    def player(self, mark: str) -> int | None:
        """Say who plays a mark. None is the bot."""
        return self.owner_id if mark == self.owner_mark else self.opponent_id

    @property
    def counts(self) -> bool:
        """Whether its result goes into the players' records."""
        return self.mode in (Mode.SOLO, Mode.DUEL)

    @property
    def is_over(self) -> bool:
        """Whether it was played, and has ended."""
        return self.result is not None or self.status is Status.SLIPPED

    @property
    def is_under_way(self) -> bool:
        """Whether a person would lose something if it were replaced."""
        begun = self.mode is Mode.DUEL or self.owner_mark in self.board
        return self.status is Status.PLAYING and begun

    def deadline(self, bot_started_at: int) -> int:
        """Say when a duel's clock runs out. Nobody loses because the bot was down."""
        return max(self.changed_at, bot_started_at) + CLOCK_SECONDS

    @property
    def lapses_at(self) -> int:
        """When a challenge can no longer be accepted."""
        return self.changed_at + CLOCK_SECONDS

    def has_lapsed(self, now: int) -> bool:
        """Say whether it is a challenge that went unanswered."""
        return self.status is Status.CHALLENGE and now >= self.lapses_at
