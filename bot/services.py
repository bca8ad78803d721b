"""All that a cog may use. The bot builds it, and no cog sees the bot."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.games.service import GameService
from bot.lanes import Lanes
from bot.programs import Programs


@dataclass(frozen=True)
class Services:
    """What the commands share."""

    games: GameService
    programs: Programs
    lanes: Lanes
    now: Callable[[], int]  # Unix seconds
    privacy_url: str = ""
    runs_code: bool = False  # the host allows it, and the sandbox is built
    counts: Counter[str] = field(default_factory=Counter)  # for the host's log
