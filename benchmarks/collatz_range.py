"""The longest Collatz chain in a range, beside the memoised loop that is the usual answer."""

from array import array

from benchmarks.report import best_times, report
from engine.collatz_range import survey


def memoised_loop(last: int) -> int:
    """Follow each start until it falls below itself, and look the rest up."""
    table = array("H", bytes(2 * (last + 1)))
    for start in range(2, last + 1):
        term, steps = start, 0
        while term >= start:
            if term & 1:
                term, steps = (3 * term + 1) >> 1, steps + 2
            else:
                term, steps = term >> 1, steps + 1
        table[start] = steps + table[term]
    return table.index(max(table))


def run() -> None:
    """Time the widest range from 1, and the highest one."""
    winners = []
    ours, loop = best_times(
        lambda: winners.append(survey(1, 10**7).longest.start),
        lambda: winners.append(memoised_loop(10**7)),
        rounds=1,
    )
    figure = f"{ours:.2f} s against {loop:.2f} s: {loop / ours:.1f}x"
    is_met = loop >= 2 * ours and winners[0] == winners[1]
    report("longest chain to 10^7, against a memoised loop", figure, "2x", is_met)
    (highest,) = best_times(lambda: survey(2**64 - 100_000, 2**64 - 1), rounds=1)
    report("longest chain of the 100,000 starts below 2^64", f"{highest:.2f} s")
