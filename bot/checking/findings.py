"""What a check can find, as values. `views.check` puts them into words."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any

from bot.checking.mistakes import Mistake
from bot.sandbox.outcomes import Failure, Outcome
from bot.sandbox.recording import TheirCall


class Mark(Enum):
    """What a verdict comes to."""

    RIGHT = auto()
    WRONG = auto()
    UNDECIDED = auto()


@dataclass(frozen=True)
class Verdict:
    """The finding on one function."""

    name: str
    mark = Mark.UNDECIDED


@dataclass(frozen=True)
class NotWritten(Verdict):
    """It is missing, or only a placeholder."""

    near_miss: str = ""  # the name of a function that may be meant for it


@dataclass(frozen=True)
class Waiting(Verdict):
    """It cannot be judged until another function is right."""

    other: str


@dataclass(frozen=True)
class Undecided(Verdict):
    """A limit of the sandbox's stopped it."""

    call: str
    failure: Failure


@dataclass(frozen=True)
class DoesNotCall(Verdict):
    """It can be tried only through a function that it does not use."""

    other: str


class Trials(Enum):
    """What a function was tried on."""

    INPUTS = auto()
    EXAMPLES = auto()
    GAMES = auto()


@dataclass(frozen=True)
class Right(Verdict):
    """It was right on all that was tried."""

    count: int
    trials: Trials = Trials.INPUTS
    was_cut_short: bool = False  # it was too slow for the largest
    mark = Mark.RIGHT


@dataclass(frozen=True)
class Blame:
    """The deepest call that is wrong although all the calls below it are right."""

    call: TheirCall
    wanted: Any
    helpers: tuple[str, ...]  # its own, which no reference can judge
    is_all_below_judged: bool


@dataclass(frozen=True)
class Wrong(Verdict):
    """It failed on a call."""

    call: str
    _: KW_ONLY
    needs_earlier_calls: bool = False  # alone, that call is right, so a trace of it shows nothing
    mark = Mark.WRONG


@dataclass(frozen=True)
class WrongResult(Wrong):
    """The smallest input on which it fails."""

    got: Outcome
    wanted: Any  # None if no one result is the right one
    blame: Blame | None = None
    mistake: Mistake | None = None
    kept: tuple[str, ...] = ()  # what its calls leave behind for later ones

    @property
    def is_anothers_fault(self) -> bool:
        """Whether the deepest wrong call is one of another function."""
        return self.blame is not None and self.blame.call.name != self.name


@dataclass(frozen=True)
class WrongExample(Wrong):
    """The first of its doctests that does not hold."""

    got: Outcome  # its text is what the interpreter would show
    wanted: str
    mistake: Mistake | None = None


class Foul(Enum):
    """How a game went wrong."""

    LOST = auto()
    EXTRA_MOVES = auto()
    TAKEN_SLOT = auto()
    AFTER_THE_END = auto()
    WRONG_RESULT = auto()
    NOT_RANDOM = auto()
    ALWAYS_THE_SAME = auto()


@dataclass(frozen=True)
class WrongGame(Wrong):
    """A game that broke a rule, or that the perfect player lost."""

    foul: Foul
    before: str  # boards; either is empty if it could not be found
    after: str
    got: Outcome
    wrong_helper: str = ""


@dataclass(frozen=True)
class WrongCount(Wrong):
    """It played too many games, or too few."""

    played: int
    wanted: int


@dataclass(frozen=True)
class WrongScores(Wrong):
    """What it printed is not how the games ended."""

    printed: str
    wanted: tuple[int, ...]  # X's wins, O's wins and the draws
    is_swapped: bool  # the counts are all there, under the wrong labels


class Concern(Enum):
    """What a warning is about."""

    CHANGES_ITS_INPUT = auto()
    TAKES_ONLY_TEXT = auto()
    DOES_NOT_LOAD = auto()
    SLEEPS = auto()
    UNREADABLE_EXAMPLE = auto()
    NOT_RECURSIVE = auto()
    LOOPS = auto()
    USES = auto()
    IMPORTS = auto()
    READS_INPUT = auto()
    LOOSE_CODE = auto()
    UNDOCUMENTED = auto()
    PARAMETERS_UNDOCUMENTED = auto()
    RESULT_UNDOCUMENTED = auto()


@dataclass(frozen=True)
class Remark:
    """A warning. It never changes a verdict."""

    concern: Concern
    line: int = 0
    name: str = ""  # the function's
    detail: str = ""
    change: tuple[Any, Any] = (None, None)  # of an input, from and to
    failure: Failure | None = None


@dataclass(frozen=True)
class Report:
    """All that a check found."""

    verdicts: list[Verdict]
    remarks: list[Remark]

    @property
    def right(self) -> int:
        """How many functions are."""
        return sum(verdict.mark is Mark.RIGHT for verdict in self.verdicts)

    @property
    def is_all_right(self) -> bool:
        """Whether every function is, whatever the warnings."""
        return self.right == len(self.verdicts)
