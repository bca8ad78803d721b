"""One process for heavy work. A thread would not do: big-integer arithmetic holds the GIL."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from bot.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

JOB_SECONDS = 60
IDLE_SECONDS = 120  # after this the process exits, and gives its memory back
RESTARTING = "I'm restarting. Please try again in a moment: your games are saved."


class Worker:
    """Runs one job at a time. It starts on first need, and again whenever it has ended.

    ProcessPoolExecutor cannot stop a job that runs too long, nor notice that its parent was killed.
    """

    def __init__(self) -> None:
        self.job_seconds: float = JOB_SECONDS
        self._running: tuple[BaseProcess, Connection] | None = None
        self.idle_seconds: float = IDLE_SECONDS
        self._closed = False
        self._trusted_until = 0.0

    def run(self, job: Callable[[], T]) -> T:
        """Run a picklable job and wait for its result. Call this from one thread only."""
        if self._closed:
            raise Refusal(RESTARTING)
        try:
            pipe = self._connect()
            pipe.send(job)
            if not pipe.poll(self.job_seconds):
                self._kill()
                raise Refusal(
                    f"That took more than {self.job_seconds:g} seconds, so I stopped it. "
                    "Try something smaller."
                )
            result: T | Exception = pipe.recv()
        except (EOFError, OSError) as error:
            self._kill()
            if self._closed:
                raise Refusal(RESTARTING) from None
            log.warning("The worker process died (%r). The next job starts a new one.", error)
            raise Refusal("Sorry, that job was cut short. Please try again.") from None
        self._trusted_until = time.perf_counter() + self.idle_seconds * 0.9
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        """End the process, and any job with it. Any thread may call this."""
        self._closed = True
        self._kill()

    def _connect(self) -> Connection:
        if time.perf_counter() > self._trusted_until:  # it could exit just as the job arrives
            self._kill()
        if self._running is None or not self._running[0].is_alive():
            # A forked copy would carry the bot's sockets, threads and memory.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self.idle_seconds), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]

    def _kill(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()


def _serve(pipe: Connection, idle_seconds: float) -> None:
    # Ctrl-C and service managers signal every process. The bot decides when this one ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # on a single core, boards come first
    gc.set_threshold(100_000)  # a job makes a million objects, and few cycles
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while pipe.poll(idle_seconds):
            pipe.send(_attempt(pipe.recv()))
    except (EOFError, OSError):  # the bot is gone
        return


def _attempt(job: Callable[[], Any]) -> Any:
    try:
        return job()
    except Refusal as refusal:
        return refusal
    except Exception:
        return RuntimeError(f"In the worker process:\n{traceback.format_exc()}")


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
