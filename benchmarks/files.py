"""/minfile through a real bot process, at 100,000 and 1,000,000 numbers."""

import asyncio
import json
import random
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.report import report
from tests.rig import Rig


def _rows(values: list[str], width: int) -> list[list[str]]:
    return [values[first : first + width] for first in range(0, len(values), width)]


def _table(values: list[str], delimiter: str) -> str:
    return "\n".join(map(delimiter.join, [list("abcdefghij"), *_rows(values, 10)]))


FORMS: dict[str, Callable[[list[str]], str]] = {
    "one to a line": "\n".join,
    "one line": ", ".join,
    "ten columns": lambda values: _table(values, ","),
    "decimal commas": lambda values: _table(values, ";").replace(".", ","),
    "JSON list": lambda values: f"[{', '.join(values)}]",
    "JSON records": lambda values: json.dumps(
        [dict(zip("abcde", map(float, row), strict=True)) for row in _rows(values, 5)],
        separators=(",", ":"),
    ),
}


def run() -> None:
    """Print how time and memory grow with each kind of file."""
    generator = random.Random(0)
    values = [f"{generator.uniform(0, 100):.2f}" for _ in range(10**6)]
    for name, write in FORMS.items():
        small, large = (
            asyncio.run(_measure(write(values[:size]), size)) for size in (10**5, 10**6)
        )
        report(
            f"{name}: 1,000,000 numbers",
            f"{large[0]:.1f} s, {large[1]:.0f} MB",
            "3 s, 300 MB",
            large[0] < 3 and large[1] < 300,
        )
        growth = f"{large[0] / small[0]:.1f}x the time, {large[1] / small[1]:.1f}x the memory"
        report(f"  / 100,000 ({small[0]:.2f} s, {small[1]:.0f} MB)", growth)


async def _measure(text: str, size: int) -> tuple[float, float]:
    """Return seconds to the reply and the peak MB of all the bot's processes together."""
    with tempfile.TemporaryDirectory() as folder:
        async with Rig(Path(folder)) as rig:
            await rig.start()
            await rig.slash("collatz", n="2^7000")  # starts the worker
            reply = await rig.slash("minfile", file=rig.upload(text.encode()), wait=90)
            assert f"{size:,} numbers" in reply.text, reply.text
            return reply.seconds, _peak_mb(rig)


def _peak_mb(rig: Rig) -> float:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in rig.bot.family())
    return sum(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) * 1024 / 1e6
