"""A class of sixty does the same kind of thing at once, while someone else plays 5×5."""

import asyncio
import random
from collections.abc import Awaitable, Callable

from benchmarks.bursts import Bystander, ask_collatz
from benchmarks.load import move, running
from benchmarks.report import report
from tests.rig import Rig
from tests.rig.api import Reply

CLASS = range(1, 61)
MOST_SECONDS = 1.5  # for the bystander's slowest move
Request = Callable[[], Awaitable[Reply]]
Crowd = Callable[[Rig], Awaitable[list[Request]]]


def run() -> None:
    """Print how long each crowd waits, and how long it makes a move wait."""
    random.seed(0)
    for name, crowd in {
        "60 reviews of different 5x5 games": _reviews,
        "60 x Compare and 3 x Next, on the empty board's trace": _trace_taps,
        "60 different ranges of 100,000": _ranges,
        "60 x /collatz 27": _small_questions,
        "60 first moves in 5x5": _first_moves,
    }.items():
        asyncio.run(_measure(name, crowd))


async def _measure(name: str, crowd: Crowd) -> None:
    """The bystander's first move also starts the worker that thinks about moves."""
    async with running() as rig:
        requests = await crowd(rig)
        async with Bystander(rig, asks=False, variant="5x5") as other:
            replies = await asyncio.gather(*(request() for request in requests))
    refused = sum(not reply.message or reply.accent == "red" for reply in replies)
    last = max(reply.seconds for reply in replies if reply.message)
    figure = f"{refused} refused, last {last:.1f} s, move {other.click:.2f} s"
    report(name, figure, f"none, {MOST_SECONDS} s", not refused and other.click < MOST_SECONDS)


async def _reviews(rig: Rig) -> list[Request]:
    """Duels of random moves are the slowest to review: they leave the board open."""

    async def duel(person: int) -> Request:
        players = person, person + 100
        board = await rig.click(
            await rig.slash("challenge", variant="5x5", by=person), "Accept", by=players[1]
        )
        for turn in range(25):
            if "Review" not in board.controls:
                await move(rig, board, players[turn % 2])
        return lambda: rig.click(board, "Review", by=person, wait=300)

    return [await duel(person) for person in CLASS]


async def _trace_taps(rig: Rig) -> list[Request]:
    trace = await rig.slash("trace", call='force_win("---------")', by=999)
    labels = "Compare", "Next", "Next", "Next"
    return [lambda n=n, tap=tap: rig.click(trace, tap, by=n) for tap in labels for n in CLASS]


async def _ranges(rig: Rig) -> list[Request]:
    def ask(person: int) -> Request:
        typed = f"{person * 10_000 - 9999}..{person * 10_000 + 90_000}"
        return lambda: rig.slash("collatz", n=typed, by=person, wait=300)

    return list(map(ask, CLASS))


async def _small_questions(rig: Rig) -> list[Request]:
    return [lambda n=n: ask_collatz(rig, n) for n in CLASS]


async def _first_moves(rig: Rig) -> list[Request]:
    boards = {n: await rig.slash("tictactoe", variant="5x5", by=n) for n in CLASS}
    return [lambda n=n: move(rig, boards[n], n) for n in CLASS]
