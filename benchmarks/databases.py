"""Moves a second on PostgreSQL, beside SQLite. The bots take turns, so as to share any noise."""

import asyncio
import random
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from time import perf_counter

from benchmarks.report import report
from tests.postgres import NOT_FOUND, find_programs, running_postgres
from tests.rig import Rig, eventually
from tests.rig.api import Reply

AT_ONCE, GAMES_EACH, ROUNDS = 20, 10, 5


def run() -> None:
    """Print each database's moves a second, and the bot's memory with it."""
    if not find_programs():
        print(f"Left out: {NOT_FOUND}.")
        return
    with running_postgres(fsync="on") as server:
        url = server.empty_database()
        asyncio.run(_compare({"SQLite": {}, "PostgreSQL": {"DATABASE_URL": url}}))


async def _compare(settings: dict[str, dict[str, str]]) -> None:
    async with AsyncExitStack() as stack:
        rigs = {name: await _start(stack, settings[name]) for name in settings}
        for name, rig in rigs.items():
            idle = rig.bot.memory_mb()
            report(f"memory, idle, on {name}", f"{idle:.0f} MB")
        seconds = dict.fromkeys(rigs, 0.0)
        for turn in range(ROUNDS):
            for name, rig in rigs.items():
                seconds[name] += await _time_moves(rig, first_person=1 + turn * 1000)
    for name, taken in seconds.items():
        rate = 2 * AT_ONCE * GAMES_EACH * ROUNDS / taken
        figure = f"{rate:,.0f} ({seconds['SQLite'] / taken:.2f}x SQLite's)"
        report(f"moves a second on {name}, all on one computer", figure)


async def _start(stack: AsyncExitStack, settings: dict[str, str]) -> Rig:
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    rig = await stack.enter_async_context(Rig(Path(folder)))
    rig.keep_replies = False
    await rig.start(**settings)
    await eventually(lambda: "Ready" in rig.bot.log)
    return rig


async def _time_moves(rig: Rig, first_person: int) -> float:
    """Open some games, then time two moves in each."""
    people = range(first_person, first_person + AT_ONCE * GAMES_EACH)
    boards: dict[int, Reply] = {n: await rig.slash("tictactoe", by=n) for n in people}

    async def play(group: range) -> None:
        for person in [*group, *group]:
            free = [label for label in boards[person].labels[:9] if label.isdecimal()]
            reply = await rig.click(boards[person], random.choice(free), by=person)
            assert not reply.private, reply.text

    began = perf_counter()
    await asyncio.gather(*(play(people[first::AT_ONCE]) for first in range(AT_ONCE)))
    return perf_counter() - began
