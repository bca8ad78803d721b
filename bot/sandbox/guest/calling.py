"""Calling one of their functions on many inputs."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any

from .isolation import screen
from .loading import load_afresh, names
from .running import LONGEST_VALUE, Budget, Outcome, as_text, attempt


def call_each(
    function: str, inputs: list[Any], budget: list[int] | None, afresh: bool
) -> list[Outcome]:
    """Call it with each input in turn, up to the first that fails. Note one that it changes."""
    outcomes: list[Outcome] = []
    for given in inputs:
        if afresh:
            load_afresh()
        before = repr(given)
        outcome = attempt(partial(_call, function, given), Budget(*budget) if budget else None)
        if (after := as_text(given, LONGEST_VALUE)) != before:
            outcome["input_after"] = after
        outcomes.append(outcome)
        if "failure" in outcome:
            break
    return outcomes


def _call(function: str, *arguments: object) -> object:
    if function not in names:
        raise NameError(f"name {function!r} is not defined")
    return names[function](*arguments)


def remember(functions: list[str], *, inner_only: bool = False) -> None:
    """Have these answer a call that they have had before from memory, as a search needs.

    With `inner_only`, a call from outside the search still runs, so that a trace sees it.
    """
    for name in functions:
        if callable(names.get(name)):
            names[name] = _remembering(names[name], inner_only)


def _remembering(function: Callable[..., object], inner_only: bool) -> Callable[..., object]:
    results: dict[str, object] = {}
    depth = 0

    @wraps(function)
    def remembering(*args: object, **kwargs: object) -> object:
        nonlocal depth
        key = repr((args, kwargs))
        if key in results and (depth or not inner_only):
            return results[key]
        depth += 1
        result = function(*args, **kwargs)
        depth -= 1
        # A call that changes its arguments, or gives a list to be changed, must be made again.
        is_settled = isinstance(result, Hashable) and result is not None and " at 0x" not in key
        if args and is_settled and repr((args, kwargs)) == key:
            results[key] = result
        return result

    return remembering


def dictate(function: str, results: list[object]) -> list[object]:
    """Have a function only hand out some results, round and round. Give the list of those used."""
    used: list[object] = []

    def stand_in(*_args: object, **_kwargs: object) -> object:
        used.append(results[len(used) % len(results)])
        return used[-1]

    names[function] = stand_in
    return used


def call_with_a_stand_in(
    function: str, given: object, replaced: str, results: list[object], budget: list[int]
) -> Outcome:
    """Call a function while the results of another are dictated."""
    used = dictate(replaced, results)
    screen.take()
    outcome = attempt(partial(_call, function, given), Budget(*budget))
    return outcome | {"calls": len(used), "printed": screen.take()}
