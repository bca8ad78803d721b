"""The bot under floods of costly requests, while someone else plays and asks for `/collatz 27`."""

import asyncio
import json
from collections.abc import Callable
from itertools import count
from typing import Any

from benchmarks.load import move, running
from benchmarks.report import report
from tests.rig import Rig

SIZE = 200
Burst = tuple[str, Callable[[Rig], dict[str, Any]]]


def _file(text: str) -> Burst:
    return "minfile", lambda rig: {"file": rig.upload(text.encode())}


def _bursts() -> dict[str, Burst]:
    names = ",".join(f"c{number}" for number in range(8000))
    return {
        "huge arithmetic": ("collatz", lambda _: {"n": "3^630000-3^630000+3^630000"}),
        "2^1024-1": ("collatz", lambda _: {"n": "2^1024-1"}),
        "a long JSON key": _file(
            json.dumps([{"k" * 450_000: {f"a{n}": 1 for n in range(16_000)}}])
        ),
        "one 10 MB number": _file("7" * 10**7),
        "8,000 columns": _file(f"{names}\n{'1,' * 7999}1\n{'2,' * 7999}2\n"),
        "a new key in each record": _file(json.dumps([{f"k{n}": n} for n in range(3400)])),
        "short rows, wide header": _file(names[:20_000] + "\n" + "1,2\n" * 3000),
    }


def run() -> None:
    """Print what each burst does to everyone else."""
    for name, burst in _bursts().items():
        asyncio.run(_flood(name, burst, people=1))
        asyncio.run(_flood(name, burst, people=SIZE))


class Bystander:
    """Plays a move and asks a small question, again and again, and watches the memory."""

    def __init__(self, rig: Rig, *, asks: bool, variant: str = "classic") -> None:
        self._rig, self._asks, self._variant = rig, asks, variant
        self.click = self.answer = self.megabytes = 0.0

    async def __aenter__(self) -> "Bystander":
        self._is_done = False
        work = [self._play(), self._weigh(), *([self._ask()] if self._asks else [])]
        self._work = asyncio.gather(*work)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_done = True
        await self._work

    async def _play(self) -> None:
        for person in count(10_000):
            board = await self._rig.slash("tictactoe", by=person, variant=self._variant)
            self.click = max(self.click, (await move(self._rig, board, person)).seconds)
            if self._is_done:
                return
            await asyncio.sleep(0.05)

    async def _ask(self) -> None:
        while not self._is_done:
            reply = await ask_collatz(self._rig, 9999)
            self.answer = max(self.answer, reply.seconds)
            await asyncio.sleep(0.1)

    async def _weigh(self) -> None:
        while not self._is_done:
            self.megabytes = max(self.megabytes, self._rig.bot.memory_mb())
            await asyncio.sleep(0.05)


async def _flood(name: str, burst: Burst, people: int) -> None:
    """`running` fails if any interaction is late."""
    command, make_options = burst
    async with running() as rig, Bystander(rig, asks=people == 1) as other:
        options = make_options(rig)
        sent = (rig.slash(command, by=n % people + 1, wait=600, **options) for n in range(SIZE))
        assert all(reply.message for reply in await asyncio.gather(*sent)), "no reply"
    figure = f"click {other.click * 1000:.0f} ms, {other.megabytes:.0f} MB"
    figure += f", 27 in {other.answer:.2f} s" if people == 1 else ""
    is_met = other.click < 0.5 and other.megabytes < 300 and other.answer < 1.5
    report(f"{SIZE} x {name}, from {people}", figure, "0.5 s, 300 MB, 1.5 s", is_met)


async def ask_collatz(rig: Rig, person: int) -> Any:
    """Ask a small question."""
    reply = await rig.slash("collatz", n="27", by=person)
    assert "111 steps" in reply.text, reply.text
    return reply
