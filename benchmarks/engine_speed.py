"""The engine, beside the plainest code for the same job, and beside other packages."""

import random
from collections.abc import Callable
from functools import partial

from benchmarks import peers
from benchmarks.report import best_times, report
from engine import collatz, find_min, force_win
from engine.collatz_summary import summarize
from engine.tictactoe.board import LINES
from engine.tictactoe.minimax import minimax


def textbook_minimax(board: list[str], mark: str = "X") -> int:
    """Search every game to its end, with no memory and no checks on the board."""
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != "-":
            return 1 if board[a] == "X" else -1
    values = []
    for slot in [slot for slot in range(9) if board[slot] == "-"]:
        board[slot] = mark
        values.append(textbook_minimax(board, "O" if mark == "X" else "X"))
        board[slot] = "-"
    return (max if mark == "X" else min)(values, default=0)


def cold_force_win() -> int:
    """Solve the empty board with nothing remembered."""
    minimax.cache_clear()
    return force_win(["-"] * 9)


def list_by_loop(n: int) -> list[int]:
    """List a sequence."""
    sequence = [n]
    while n != 1:
        n = 3 * n + 1 if n & 1 else n >> 1
        sequence.append(n)
    return sequence


def count_by_loop(n: int) -> int:
    """Only count a sequence's steps, which is less than the summary does."""
    steps = 0
    while n != 1:
        n = 3 * n + 1 if n & 1 else n >> 1
        steps += 1
    return steps


def run() -> None:
    """Print the engine's figures."""
    textbook = partial(textbook_minimax, ["-"] * 9)
    _faster("force_win, cold / textbook minimax", cold_force_win, lambda: textbook, 40)
    _faster("force_win, cold / easyAI", cold_force_win, peers.easyai_search, 1)
    _faster("force_win, cold / open_spiel", cold_force_win, peers.open_spiel_search, 1)

    n = 2**1000 - 1
    ours, loop = partial(collatz, n), partial(list_by_loop, n)
    _no_slower("collatz(2**1000 - 1) / while loop", ours, loop, 2.5)
    _faster("collatz(2**1000 - 1) / collatz package", ours, partial(peers.collatz_package, n), 10)

    n = 2**100_000 - 1
    ours, loop = partial(summarize, n), partial(count_by_loop, n)
    _faster("summary of 2^100000-1 / while loop", ours, lambda: loop, 50)
    (seconds,) = best_times(partial(summarize, 2**1_000_000 - 1), rounds=1)
    report("summary of 2^1000000-1", f"{seconds:.1f} s")

    items = random.Random(0).sample(range(10**6), 10**6)
    items = [item + 0.5 for item in items]
    ours, built_in = partial(find_min, items), partial(min, items)
    _no_slower("find_min, a million floats / min", ours, built_in, 15)


Job = Callable[[], object]


def _faster(work: str, ours: Job, prepare_theirs: Callable[[], Job], target: float) -> None:
    try:
        theirs = prepare_theirs()
    except ImportError:
        report(work, 'left out: pip install ".[peers]"')
        return
    mine, other = best_times(ours, theirs, rounds=3)
    figure = f"{other / mine:.1f}x the speed ({mine * 1000:.1f} ms)"
    report(work, figure, f"at least {target}x", other / mine >= target)


def _no_slower(work: str, ours: Job, theirs: Job, target: float) -> None:
    mine, other = best_times(ours, theirs, rounds=15)
    figure = f"{mine / other:.1f}x the time ({mine * 1000:.1f} ms)"
    report(work, figure, f"at most {target}x", mine / other <= target)
