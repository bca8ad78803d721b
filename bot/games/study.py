"""What the coach finds in a finished game. It calls the solver, so it may need a worker."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from engine.variants import Variant
from engine.variants.coach import ReviewedMove, review
from engine.variants.lines import Step, winning_line


class Study(NamedTuple):
    """Each move of a game, and how it would have been won if it stopped short."""

    moves: list[ReviewedMove]
    rest: tuple[Step, ...]


def study(variant: Variant, start: str, slots: Sequence[int]) -> Study:
    """Go through a game."""
    end = reduce(variant.play, slots, start)
    return Study(review(variant, start, slots), winning_line(variant, end))
