"""The figures of a Collatz sequence, even of one that is far too long to list.

This module is the advanced one: read `collatz_sequence` first.

An odd step is always followed by a halving, so call one *halving*, with the odd step before it if
there is one, T: T(x) is x/2 or (3x+1)/2. Which of the next k halvings have an odd step depends only
on the lowest k bits of x. If c of them do, then

    T^k(high * 2^k + low) = high * 3^c + T^k(low)

so the long, high part of a number can skip k halvings with one multiplication. T^k(low) is found
the same way, as two jumps of k/2, down to short *stretches* that are walked.

The terms that a jump skips are never computed, but their size is known. After j halvings and c odd
steps, the *height* log2(x / n) is c * log2(3) - j, but for the "+1"s. Jumps keep x above 2^128,
where each of those adds under 2^-128. Two different heights are at least 2^-33 apart while c is
under 2^32, so comparing heights finds the peak, and the first term below n, exactly.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.collatz_sequence import check_start, collatz

END_TERMS = 12  # how many of the last terms a summary keeps
CHART_POINTS = 1000  # roughly how many points of the path it keeps

_JUMP_ABOVE_BITS, _SAFE_BITS, _LONGEST_STRETCH = 256, 128, 1024
# Heights are integers, in units of 2^-100. A float has too few digits to keep them apart.
_ONE = 1 << 100
_LOG2_3 = 0x1_95C01A39FBD6879FA00B120A0


@dataclass(frozen=True)
class Summary:
    """What there is to say about the sequence from `start` to 1. Step 0 is `start` itself."""

    start: int
    steps: int
    odd_steps: int
    peak: int
    peak_step: int
    first_step_below_start: int | None  # None for 1, which has nothing below it
    last_terms: tuple[int, ...]
    path: tuple[tuple[int, float], ...]  # (step, log10 of its term), with both ends and the peak

    @property
    def even_steps(self) -> int:
        """Count the halvings.

        Returns:
            The steps that were taken from an even number.
        """
        return self.steps - self.odd_steps


def summarize_sequence(sequence: Sequence[int]) -> Summary:
    """Summarize a sequence that has been listed.

    Args:
        sequence: What `collatz` returned.

    Returns:
        Its figures.
    """
    start, peak = sequence[0], max(sequence)
    peak_step = sequence.index(peak)
    return Summary(
        start=start,
        steps=len(sequence) - 1,
        odd_steps=sum(term & 1 for term in sequence) - 1,  # the final 1 takes no step
        peak=peak,
        peak_step=peak_step,
        first_step_below_start=next((i for i, term in enumerate(sequence) if term < start), None),
        last_terms=tuple(sequence[-END_TERMS:]),
        path=_thin([(step, math.log10(term)) for step, term in enumerate(sequence)], peak_step),
    )


def summarize(n: int) -> Summary:
    """Summarize the sequence of a number without listing it.

    Args:
        n: Where to start: a whole number, 1 or more.

    Returns:
        The same figures as `summarize_sequence(collatz(n))`. Only the points of `path` differ.
    """
    check_start(n)
    walk, x = _Walk(n), n
    while x.bit_length() > _JUMP_ABOVE_BITS:
        x = walk.jump(x, (x.bit_length() - _SAFE_BITS) // 2)
    rest = summarize_sequence(collatz(x))
    if not walk.stretches:
        return rest

    jumped = walk.place.step
    peaks = [(n, 0), (rest.peak, jumped + rest.peak_step)]
    if top := _highest_after_odd_step(walk.stretches):
        # A place is just after a halving, so the peak is the term before it.
        peaks.append((2 * _Walk(n).jump(n, top.halvings), top.step - 1))
    peak, peak_step = max(peaks)

    path = {jumped + step: size for step, size in rest.path} | {peak_step: math.log10(peak)}
    for stretch in walk.stretches:
        path[stretch.start.step] = math.log10(n) + stretch.start.height / _ONE * math.log10(2)
    return Summary(
        start=n,
        steps=jumped + rest.steps,
        odd_steps=walk.place.odd_steps + rest.odd_steps,
        peak=peak,
        peak_step=peak_step,
        first_step_below_start=_first_below_start(walk.stretches).step,
        last_terms=rest.last_terms,
        path=_thin(sorted(path.items()), peak_step),
    )


class _Place(NamedTuple):
    """How far along the sequence a term is."""

    halvings: int
    odd_steps: int

    @property
    def step(self) -> int:
        """Count the ordinary steps.

        Returns:
            The term's index in the sequence.
        """
        return self.halvings + self.odd_steps

    @property
    def height(self) -> int:
        """Compare the term with the start.

        Returns:
            log2(term / start), in units of 2^-100.
        """
        return self.odd_steps * _LOG2_3 - self.halvings * _ONE


class _Stretch(NamedTuple):
    """A short piece of the sequence, with enough to walk it again."""

    start: _Place
    low_bits: int
    halvings: int
    odd_steps: int

    def replay(self) -> Iterator[tuple[_Place, int]]:
        """Walk the stretch one halving at a time.

        Yields:
            The place after each halving, and 1 if an odd step came before it, else 0.
        """
        x, odd_steps = self.low_bits, self.start.odd_steps
        for halving in range(1, self.halvings + 1):
            x, odd = _halve(x, 1)
            odd_steps += odd
            yield _Place(self.start.halvings + halving, odd_steps), odd


class _Walk:
    """Jumps along one sequence, and records the stretches that it passes."""

    def __init__(self, n: int) -> None:
        """Stand at the start.

        Args:
            n: The first term. A shorter one gets shorter stretches, so that its chart has detail.
        """
        self.place = _Place(0, 0)
        self.stretches: list[_Stretch] = []
        self._stretch_length = min(_LONGEST_STRETCH, max(8, n.bit_length() // 128))
        self._power_of_3 = cache(lambda exponent: 3**exponent)

    def jump(self, x: int, halvings: int) -> int:
        """Move on by the formula in the module's docstring.

        Args:
            x: The current term, or any number that ends in the same `halvings` bits.
            halvings: How far to go.

        Returns:
            T applied to `x` that many times.
        """
        high, low, start = x >> halvings, x & ((1 << halvings) - 1), self.place
        if halvings > self._stretch_length:
            low = self.jump(self.jump(low, halvings // 2), halvings - halvings // 2)
        else:  # the base case
            end, odd_steps = _halve_by_bytes(low, halvings)
            self.stretches.append(_Stretch(start, low, halvings, odd_steps))
            self.place = _Place(start.halvings + halvings, start.odd_steps + odd_steps)
            low = end
        factor: int = self._power_of_3(self.place.odd_steps - start.odd_steps)
        return high * factor + low


def _halve(x: int, times: int) -> tuple[int, int]:
    """Apply T, one halving at a time.

    Args:
        x: Any whole number.
        times: How many halvings.

    Returns:
        The result, and the number of odd steps on the way.
    """
    odd_steps = 0
    for _ in range(times):
        odd_steps += x & 1
        x = (3 * x + 1) >> 1 if x & 1 else x >> 1
    return x, odd_steps


def _halve_by_bytes(x: int, times: int) -> tuple[int, int]:
    """Apply T, eight halvings at a time.

    Args:
        x: Any whole number.
        times: How many halvings.

    Returns:
        The same as `_halve`.
    """
    x, odd_steps = _halve(x, times % 8)
    table = _byte_table()
    for _ in range(times // 8):
        factor, low, odd = table[x & 255]
        x = (x >> 8) * factor + low
        odd_steps += odd
    return x, odd_steps


@cache
def _byte_table() -> list[tuple[int, int, int]]:
    """Work out the formula for k = 8.

    Returns:
        (3^c, T^8(low), c) for each value of the lowest byte.
    """
    return [(3**odd, end, odd) for end, odd in (_halve(byte, 8) for byte in range(256))]


def _highest_after_odd_step(stretches: list[_Stretch]) -> _Place | None:
    """Find where the peak must be, if it is in a stretch.

    Args:
        stretches: All of a walk's stretches.

    Returns:
        The highest place that an odd step leads to, of those that could be the peak.
    """
    to_beat = max(stretch.start.height for stretch in stretches)
    places = (
        place
        for stretch in stretches
        # At best, a stretch takes all of its odd steps first. Most still fall short.
        if stretch.start.height + stretch.odd_steps * (_LOG2_3 - _ONE) + _ONE >= to_beat
        for place, odd in stretch.replay()
        if odd
    )
    return max(places, key=lambda place: place.height, default=None)


def _first_below_start(stretches: list[_Stretch]) -> _Place:
    """Find the first term below the start. There is one: the jumps end on a shorter number.

    Args:
        stretches: All of a walk's stretches.

    Returns:
        The first place whose height is negative.
    """
    return next(
        place
        for stretch in stretches
        if stretch.start.height < (stretch.halvings - stretch.odd_steps) * _ONE
        for place, _ in stretch.replay()
        if place.height < 0
    )


def _thin(points: list[tuple[int, float]], peak_step: int) -> tuple[tuple[int, float], ...]:
    """Keep as many points as a chart can show.

    Args:
        points: (step, size) pairs, in order.
        peak_step: A step whose point must stay.

    Returns:
        Points that are about evenly spaced, with the first, the last and the peak.
    """
    last_step = points[-1][0]
    gap = last_step / CHART_POINTS
    kept = points[:1]
    for step, size in points[1:]:
        if step - kept[-1][0] >= gap or step in (peak_step, last_step):
            kept.append((step, size))
    return tuple(kept)
