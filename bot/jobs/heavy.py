"""How a job hands over work that has turned out to be big."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.views.answer import Answer


@dataclass(frozen=True)
class Heavy:
    """Returned in place of an answer: the rest must take its turn in the heavy lane."""

    job: Callable[[], Answer]
