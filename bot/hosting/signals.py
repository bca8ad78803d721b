"""Ctrl-C and SIGTERM as a request to stop, not as an interruption."""

import asyncio
import signal
from typing import Any


async def wait_for_signal_or(task: asyncio.Task[Any]) -> None:
    """Return when the task ends or the process is asked to stop. Later signals are ignored."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: stop.is_set() or loop.call_soon_threadsafe(stop.set))
    task.add_done_callback(lambda _: stop.set())
    await stop.wait()
