"""The sandbox's one door: a request in, and an answer out, both JSON."""

import json
from collections.abc import Callable
from typing import Any

from . import calling, examples, games, isolation, loading, reading, tracing

_ACTIONS: dict[str, Callable[..., Any]] = {
    "describe": reading.describe,
    "load": loading.load,
    "call_each": calling.call_each,
    "remember": calling.remember,
    "kept": loading.kept,
    "stand_in": calling.call_with_a_stand_in,
    "watch_the_judge": games.watch_the_judge,
    "play": games.play,
    "run_examples": examples.run_examples,
    "trace": tracing.trace,
}


class WitWorld:
    """What box.wit exports. componentize-py looks for this name."""

    def run(self, request: str) -> str:
        """Do one thing. What is loaded stays loaded for the next request to this instance."""
        isolation.shut_the_doors()
        try:
            action, details = json.loads(request)
            return json.dumps({"answer": _ACTIONS[action](**details)})
        except MemoryError:
            return '{"stopped": "memory"}'
        except BaseException:  # their code has broken something that this code needs
            return '{"stopped": "system"}'
