"""Where the Collatz rule takes a negative number.

It never reaches 1, because neither step changes a sign. Every negative start yet tried falls into
one of three cycles, which are named for their terms nearest to zero: -1, -5 and -17.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from engine.collatz_summary import CHART_POINTS, END_TERMS

CYCLE_NAMES = (-1, -5, -17)


@dataclass(frozen=True)
class Descent:
    """The way from a negative `start` to the first term that is in a cycle."""

    start: int
    steps: int
    cycle: tuple[int, ...]  # from the term that names it
    lowest: int
    lowest_step: int
    last_terms: tuple[int, ...]
    path: tuple[
        tuple[int, float], ...
    ]  # (step, log10 of its term's size), once round the cycle too


def terms_to_cycle(n: int) -> Iterator[int]:
    """Follow a negative number.

    Args:
        n: Where to start: a whole number, -1 or less.

    Yields:
        Every term from `n` to the first that is in a cycle, both included.
    """
    if n >= 0:
        raise ValueError("n must be negative")
    cycles, longest = _cycles(), -min(_cycles())
    while n < -longest or n not in cycles:  # looking up a long number would read all of it
        yield n
        n = _next_term(n)
    yield n


def follow_negative(n: int) -> Descent:
    """Summarize the way from a negative number into its cycle, without keeping its terms.

    Args:
        n: Where to start: a whole number, -1 or less.

    Returns:
        Its figures. The lowest term is the lowest on the way, or else once round the cycle.
    """
    sizes: list[float] = []
    last_terms: deque[int] = deque(maxlen=END_TERMS)
    lowest, lowest_step = n, 0
    for step, term in enumerate(terms_to_cycle(n)):
        sizes.append(math.log10(-term))
        last_terms.append(term)
        if term < lowest:
            lowest, lowest_step = term, step
    steps, term = len(sizes) - 1, last_terms[-1]
    cycle = _cycles()[term]
    for step in range(steps + 1, steps + len(cycle) + 1):
        term = _next_term(term)
        sizes.append(math.log10(-term))
        if term < lowest:
            lowest, lowest_step = term, step
    kept = {*range(0, len(sizes), len(sizes) // CHART_POINTS | 1), lowest_step, len(sizes) - 1}
    path = tuple((step, sizes[step]) for step in sorted(kept))
    return Descent(n, steps, cycle, lowest, lowest_step, tuple(last_terms), path)


def _next_term(n: int) -> int:
    """Take one step.

    Args:
        n: Any whole number.

    Returns:
        Half of it if it is even, and otherwise three times it, plus 1.
    """
    return 3 * n + 1 if n & 1 else n >> 1


@cache
def _cycles() -> dict[int, tuple[int, ...]]:
    """Go once round each cycle.

    Returns:
        The cycle of each term that is in one.
    """
    cycles: dict[int, tuple[int, ...]] = {}
    for name in CYCLE_NAMES:
        terms = [name]
        while (term := _next_term(terms[-1])) != name:
            terms.append(term)
        cycles |= dict.fromkeys(terms, tuple(terms))
    return cycles
