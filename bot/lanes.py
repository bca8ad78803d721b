"""Fair, bounded queues in front of the worker processes.

Heavy jobs have a lane of their own, so that nobody's small job waits for them. In either lane a
person runs one job at a time, and their next one then joins the back of the queue. The light lane
has two workers, so one person can never fill it.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from bot.errors import Refusal
from bot.languages import N_, _
from bot.worker import JOB_SECONDS, RESTARTING, Worker

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Limits:
    """What one lane takes on."""

    places: int  # jobs that may wait or run, in all
    places_each: int
    turns: int  # jobs that may download, run or upload at once: this bounds the files in memory
    workers: int
    seconds: float
    has_enough: str  # what a person is told when they have used their places
    is_full: str


LIGHT = Limits(
    places=128,
    places_each=4,
    turns=8,
    workers=2,
    seconds=15,
    has_enough=N_("I'm still working on your earlier requests. Send this one when they are done."),
    is_full=N_("I have too many requests waiting. Try again in a minute."),
)
HEAVY = Limits(
    places=8,  # at a minute each, the last is still within a reply's fifteen minutes
    places_each=1,
    turns=1,
    workers=1,
    seconds=JOB_SECONDS,
    has_enough=N_("You already have a big job running. Send this one when that is done."),
    is_full=N_(
        "My queue of big jobs is full. Try again in a minute. "
        "Small ones, such as `/collatz 27`, still work."
    ),
)


class Pool:
    """The worker processes, which both lanes share. None starts before it is needed."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _index in range(size)]
        self._idle = list(self._workers)
        self._threads = ThreadPoolExecutor(size)
        self.is_closed = False

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """Run a job on the worker that was used last, which is the likeliest to be warm."""
        worker = self._idle.pop()
        worker.job_seconds = seconds
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, partial(copy_context().run, worker.run, job)
            )
        finally:
            self._idle.append(worker)

    def close(self) -> None:
        """End every process, and any job in it."""
        self.is_closed = True
        for worker in self._workers:
            worker.close()


class Lane:
    """One queue."""

    def __init__(self, limits: Limits, pool: Pool) -> None:
        self._limits, self._pool = limits, pool
        self._places: Counter[int] = Counter()
        self._own_turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._turns = asyncio.Semaphore(limits.turns)
        self._workers = asyncio.Semaphore(limits.workers)

    @asynccontextmanager
    async def turn(self, person: int) -> AsyncIterator[None]:
        """Refuse at once if there is no place, or else wait for the person's turn."""
        if self._places[person] >= self._limits.places_each:
            raise Refusal(_(self._limits.has_enough))
        if self._places.total() >= self._limits.places:
            raise Refusal(_(self._limits.is_full))
        self._places[person] += 1
        try:
            async with self._own_turns[person], self._turns:
                if self._pool.is_closed:
                    raise Refusal(_(RESTARTING))
                yield
        finally:
            self._places[person] -= 1
            if not self._places[person]:
                del self._places[person], self._own_turns[person]

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function in a worker process. Do this during a turn."""
        async with self._workers:
            return await self._pool.run(partial(function, *args, **kwargs), self._limits.seconds)


class Lanes:
    """The light lane and the heavy one."""

    def __init__(self) -> None:
        self._pool = Pool(LIGHT.workers + HEAVY.workers)
        self.light, self.heavy = Lane(LIGHT, self._pool), Lane(HEAVY, self._pool)

    def close(self) -> None:
        """End the workers. Their jobs, running or waiting, are refused."""
        self._pool.close()
