"""Two lanes for computing, so that nobody waits for someone else's big job.

Light work takes milliseconds, on a thread. Heavy work takes its turn in the worker process.
Neither runs on the event loop, which stays free for the boards.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import ParamSpec, TypeVar

import discord

from bot import replies
from bot.errors import Refusal
from bot.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")

MOST_HEAVY_JOBS = 8  # at a minute each, the last is still within a reply's fifteen minutes
_PATIENCE_SECONDS = 1.0


class Lane:
    """Runs jobs one after another, on its own thread or through it."""

    def __init__(self, worker: Worker | None = None) -> None:
        self._worker = worker
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Wait for a turn, then for the function's result."""
        job: Callable[[], T] = partial(function, *args, **kwargs)
        if self._worker:
            job = partial(self._worker.run, job)
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)


class Lanes:
    """Hands out the two lanes, and shows "thinking" while a person waits in one."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._light, self._heavy = Lane(), Lane(self._worker)
        self._people_with_heavy_jobs: set[int] = set()

    @asynccontextmanager
    async def enter(
        self, interaction: discord.Interaction, *, heavy: bool, private: bool
    ) -> AsyncIterator[Lane]:
        """Take a place in a lane, or refuse. Reply after the block, not inside it."""
        if not heavy:
            async with _thinking_if_slow(interaction, private=private):
                yield self._light
            return
        person = interaction.user.id
        if person in self._people_with_heavy_jobs:
            raise Refusal("You already have a big job running. Send this one when that is done.")
        if len(self._people_with_heavy_jobs) >= MOST_HEAVY_JOBS:
            raise Refusal(
                "My queue of big jobs is full. Try again in a minute. "
                "Small ones, such as `/collatz 27`, still work."
            )
        self._people_with_heavy_jobs.add(person)
        try:
            await replies.think(interaction, private=private)
            yield self._heavy
        finally:
            self._people_with_heavy_jobs.remove(person)

    def close(self) -> None:
        """End the worker. Its jobs, running or waiting, are refused."""
        self._worker.close()


@asynccontextmanager
async def _thinking_if_slow(
    interaction: discord.Interaction, *, private: bool
) -> AsyncIterator[None]:
    """Put off "thinking" while there is time: once it shows, a refusal can't be made private."""
    started: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        _PATIENCE_SECONDS,
        lambda: started.append(asyncio.create_task(replies.think(interaction, private=private))),
    )
    try:
        yield
    finally:
        timer.cancel()
        for task in started:  # a reply must not race it to be the first response
            await task
