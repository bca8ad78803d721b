"""Which start in a range has the longest Collatz chain. Read `collatz_sequence` first.

The usual answer remembers each start's steps in a table, and follows a new start only until it
falls to one that is known. This one does the same for whole *progressions* of starts at once.

Starts that are evenly spaced, with an even gap, are all odd or all even. So they take the same
step, and the terms that they reach are evenly spaced again: 3, 7, 11 go to 10, 22, 34, and then to
5, 11, 17. When the gap turns odd, every second term is odd, and the progression splits into two.
Once all of its terms are known, its steps are one slice of the table, plus the steps taken so far.
"""

import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.collatz_sequence import check_start

CHART_POINTS = 3000  # roughly how many starts a survey keeps as a sample

_JUMP = 8  # halvings; a term above 2**_JUMP cannot pass through 1 inside a jump
_FEWEST_IN_A_SLICE = 6  # a shorter progression is quicker to follow one start at a time
_CHUNK = 2048


class Chain(NamedTuple):
    """A start, and the steps that it takes to reach 1."""

    start: int
    steps: int


@dataclass(frozen=True)
class Survey:
    """What there is to say about the starts from `first` to `last`, both included."""

    first: int
    last: int
    records: tuple[Chain, ...]  # each takes more steps than every start before it in the range
    ties: int  # later starts that take as many steps as the last record
    sample: tuple[Chain, ...]

    @property
    def longest(self) -> Chain:
        """Name the winner.

        Returns:
            The first start that takes the most steps.
        """
        return self.records[-1]


def survey(first: int, last: int) -> Survey:
    """Find the longest chain in a range, and the records on the way to it.

    Args:
        first: The lowest start: a whole number, 1 or more.
        last: The highest start. The work needs two bytes for each start in the range, or for
            each from 1 if the range begins near there.

    Returns:
        The records, and an even sample of the starts.

    Raises:
        ValueError: The range is empty, or begins below 1.
    """
    steps = count_steps(first, last)
    records = tuple(Chain(first + index, steps[index]) for index in _record_indexes(steps))
    stride = len(steps) // CHART_POINTS | 1  # odd, or the sample would be all odd or all even
    sample = tuple(Chain(first + index, steps[index]) for index in range(0, len(steps), stride))
    winner = records[-1]
    ties = steps[winner.start - first + 1 :].count(winner.steps)
    return Survey(first, last, records, ties, sample)


def count_steps(first: int, last: int) -> "array[int]":
    """Count the steps of every start in a range.

    Args:
        first: The lowest start: a whole number, 1 or more.
        last: The highest start.

    Returns:
        The steps of `first`, of `first + 1`, and so on.
    """
    check_start(first)
    if last < first:
        raise ValueError("last must not be less than first")
    starts = last - first + 1
    if last <= 30 * starts:  # a start costs about 30 times less in the table than by itself
        return _table(last)[first : last + 1]
    table = _table(max(starts, 2**_JUMP))
    return array("L", (_steps_of(start, table, len(table)) for start in range(first, last + 1)))


def _table(last: int) -> "array[int]":
    """Count the steps of every start from 1.

    Args:
        last: The highest start.

    Returns:
        An array whose item n is the steps of n. It may go on a little past `last`.
    """
    table = array("H", [0, 0])
    for start in range(2, 2**_JUMP + 1):
        term, steps = start, 0
        while term >= start:
            term, steps = 3 * term + 1 if term & 1 else term >> 1, steps + 1
        table.append(steps + table[term])
    while (known := len(table)) <= last:
        starts = range(known, min(known + known // 2, last + 1))
        table.frombytes(bytes(table.itemsize * len(starts)))
        _fill(table, known, starts, starts, 0)
    return table


def _fill(table: "array[int]", known: int, starts: range, terms: range, steps: int) -> None:
    """Enter the steps of a progression of starts.

    Args:
        table: The steps of each start.
        known: The table is complete below this start.
        starts: The starts to enter.
        terms: The term that each of them has reached.
        steps: How many steps that took.

    Returns:
        None. The steps are written into `table`.
    """
    term, gap, count = terms.start, terms.step, len(terms)
    while gap & 1 == 0 and term + gap * (count - 1) >= known:
        if term & 1:
            term, gap, steps = 3 * term + 1, 3 * gap, steps + 1
        term, gap, steps = term >> 1, gap >> 1, steps + 1
    terms = range(term, term + gap * count, gap)

    if terms[-1] < known:  # the base case
        rest = table[term : terms[-1] + 1 : gap]
        table[starts.start : starts[-1] + 1 : starts.step] = _plus(rest, steps)
    elif count < _FEWEST_IN_A_SLICE:
        for start, term in zip(starts, terms, strict=True):
            table[start] = steps + _steps_of(term, table, known)
    else:
        _fill(table, known, starts[::2], terms[::2], steps)
        _fill(table, known, starts[1::2], terms[1::2], steps)


def _plus(values: "array[int]", amount: int) -> "array[int]":
    """Add to every item at once, by taking the array's bytes as one long number.

    Args:
        values: Two-byte items, none of which the sum makes overflow.
        amount: What to add to each.

    Returns:
        A new array.
    """
    order = sys.byteorder
    amounts = amount.to_bytes(2, order) * len(values)
    total = int.from_bytes(values, order) + int.from_bytes(amounts, order)
    return array("H", total.to_bytes(len(amounts), order))


def _steps_of(term: int, table: "array[int]", known: int) -> int:
    """Follow one number down into the table, several halvings at a time.

    Args:
        term: The number.
        table: The steps of each start.
        known: The table is complete below this start, which is above 2**_JUMP.

    Returns:
        Its steps to 1.
    """
    jumps, mask, steps = _jumps(), 2**_JUMP - 1, 0
    while term >= known:
        factor, low, taken = jumps[term & mask]
        term = (term >> _JUMP) * factor + low
        steps += taken
    return steps + table[term]


@cache
def _jumps() -> list[tuple[int, int, int]]:
    """Work out the formula of `collatz_summary` for each value of a number's lowest bits.

    Returns:
        What the high bits are multiplied by, what the low bits become, and the steps taken.
    """
    jumps = []
    for low in range(2**_JUMP):
        odd_steps = 0
        for _ in range(_JUMP):
            odd_steps += low & 1
            low = (3 * low + 1) >> 1 if low & 1 else low >> 1
        jumps.append((3**odd_steps, low, _JUMP + odd_steps))
    return jumps


def _record_indexes(steps: "array[int]") -> Iterator[int]:
    """Find the items that are greater than all before them.

    Args:
        steps: The items.

    Yields:
        Their indexes, in order.
    """
    best = -1
    for offset in range(0, len(steps), _CHUNK):
        chunk = steps[offset : offset + _CHUNK]
        if max(chunk) > best:  # few chunks hold a record, and max is far quicker than a loop
            for index, value in enumerate(chunk, offset):
                if value > best:
                    best = value
                    yield index
