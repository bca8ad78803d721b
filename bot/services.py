"""All that a cog may use. The bot builds it, and no cog sees the bot."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.games.service import GameService
from bot.lanes import Lanes


@dataclass(frozen=True)
class Services:
    """What the commands share."""

    games: GameService
    lanes: Lanes
    now: Callable[[], int]  # Unix seconds
    privacy_url: str = ""
    counts: Counter[str] = field(default_factory=Counter)  # for the host's log
