"""One run of the sandbox. It begins from the same snapshot as every other, and shares nothing."""

import atexit
import json
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from bot.sandbox.build import built_file, new_engine
from bot.sandbox.outcomes import Failure, Kind

T = TypeVar("T")

MEGABYTES = 96
LONGEST_WAIT_SECONDS = 25  # by the wall's clock, however little of the processor a run has had
_LONGEST_ANSWER = 12_000_000  # characters
_TRAPS = {"interrupt": Kind.UNFINISHED, "call stack exhausted": Kind.TOO_DEEP}


class Stopped(Failure):
    """The sandbox itself ended, so nothing is known of how far the code had got."""


@cache
def _load() -> tuple[Any, Any, Any]:
    from wasmtime.component import Component, Linker

    engine = new_engine()
    atexit.register(_load.cache_clear)  # later than that, wasmtime can no longer free them
    # The linker is given nothing to offer: no file, socket, clock or environment.
    return engine, Component.deserialize_file(engine, str(built_file())), Linker(engine)


class Instance:
    """A fresh CPython in WebAssembly. A process runs one request at a time."""

    def __init__(self, began_at: float) -> None:
        """Its wait counts from `began_at`, by `time.monotonic`."""
        from wasmtime import Store

        self._give_up_at = began_at + LONGEST_WAIT_SECONDS
        self._engine, component, linker = _load()
        self._store = Store(self._engine)
        self._store.set_limits(memory_size=MEGABYTES * 2**20)
        self._store.set_epoch_deadline(1)
        self._run = linker.instantiate(self._store, component).get_func(self._store, "run")

    def ask(self, action: str, read: Callable[[Any], T], seconds: float, **details: object) -> T:
        """Have the guest do something, and `read` its answer. After `Stopped`, it is of no use.

        `seconds` are the processor's, so that right code does not fail because the host is busy.
        """
        answer = self._exchange(json.dumps([action, details]), seconds)
        try:
            parts = json.loads(answer) if len(answer) <= _LONGEST_ANSWER else {"stopped": "memory"}
            if "stopped" in parts:
                raise Stopped(Kind(parts["stopped"]))
            return read(parts["answer"])
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise Stopped(Kind.SYSTEM) from None  # their code has tampered with the guest

    def close(self) -> None:
        """Give its memory back."""
        self._store.close()

    def _exchange(self, request: str, seconds: float) -> str:
        from wasmtime import Trap, WasmtimeError

        if seconds <= 0 or time.monotonic() >= self._give_up_at:
            raise Stopped(Kind.UNFINISHED)
        self._store.set_epoch_deadline(1)
        is_over = threading.Event()
        alarm = threading.Thread(
            target=self._stop_at, args=(time.process_time() + seconds, is_over)
        )
        alarm.start()
        try:
            answer: str = self._run(self._store, request)
            self._run.post_return(self._store)
        except (Trap, WasmtimeError) as trap:
            reason = str(trap).rpartition("wasm trap:")[2]
            kind = next((kind for words, kind in _TRAPS.items() if words in reason), Kind.SYSTEM)
            raise Stopped(kind, "RecursionError" * (kind is Kind.TOO_DEEP)) from None
        finally:
            is_over.set()
            alarm.join()  # or it could go off in the next request
        return answer

    def _stop_at(self, spent: float, is_over: threading.Event) -> None:
        while (left := min(spent - time.process_time(), self._give_up_at - time.monotonic())) > 0:
            if is_over.wait(max(left, 0.01)):
                return
        self._engine.increment_epoch()
