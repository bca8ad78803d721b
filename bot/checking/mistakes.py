"""The classic mistakes of recursion, found in the record of a run that has already failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.sandbox.outcomes import Failure, Kind, Written
from bot.sandbox.outline import BaseCaseTest, Outline
from bot.sandbox.recording import TheirCall
from engine.calls import Call, way_to_error

_FIRST_CALLS = 4


@dataclass(frozen=True)
class NoProgress:
    """A call leads to the same call again."""

    cycle: Sequence[Call]  # it begins and ends with that call


@dataclass(frozen=True)
class StepsOver:
    """Two calls in a row lie on either side of the base case."""

    before: Call
    after: Call
    test: BaseCaseTest


@dataclass(frozen=True)
class NeverStops:
    """The calls go on, and no base case is in sight."""

    first_calls: Sequence[Call]


@dataclass(frozen=True)
class ResultDropped:
    """A call got a value from the call that it made, and returned None."""

    call: TheirCall
    callee: TheirCall
    ends_in_a_return: bool  # as `return rest.append(n)` does


Mistake = NoProgress | StepsOver | NeverStops | ResultDropped


def name_the_mistake(first: Call, outline: Outline) -> Mistake | None:
    """Say what went wrong, if it is one of the classics."""
    stack = way_to_error(first)
    kind = first.error.kind if isinstance(first.error, Failure) else None
    if kind is Kind.TOO_DEEP:
        return (
            _steps_over(stack, outline) or _no_progress(stack) or NeverStops(stack[:_FIRST_CALLS])
        )
    if kind is Kind.ERROR:  # such as adding to the None that came back
        return _result_dropped(stack[-1].children, outline) or _steps_over(stack, outline)
    return _result_dropped([first], outline) if first.has_returned else None


def _no_progress(stack: Sequence[Call]) -> NoProgress | None:
    places: dict[str, int] = {}
    for place, call in enumerate(stack):
        asked = repr((call.name, call.arguments))
        if asked in places:
            return NoProgress(stack[places[asked] : place + 1])
        places[asked] = place
    return None


def _steps_over(stack: Sequence[Call], outline: Outline) -> StepsOver | None:
    for name in dict.fromkeys(call.name for call in stack):
        if function := outline.functions.get(name):
            for before, after in pairwise(call for call in stack if call.name == name):
                for test in function.stops_at:
                    sizes = [_size(call, function.parameters, test) for call in (before, after)]
                    known = sorted(size for size in sizes if size is not None)
                    if len(known) == 2 and known[0] < test.number < known[1]:
                        return StepsOver(before, after, test)
    return None


def _size(call: Call, parameters: list[str], test: BaseCaseTest) -> float | None:
    """Give what a test compares with its number, in one call."""
    given = dict(zip(parameters, call.arguments, strict=False)).get(test.parameter, Written(""))
    if test.is_of_length:
        return len(given) if isinstance(given, list | tuple | str) else None
    return given if isinstance(given, int | float) else None


def _result_dropped(calls: Sequence[Call], outline: Outline) -> ResultDropped | None:
    """Follow a None down to where it began. A function that only prints returns no value at all."""
    call = next(
        (call for call in reversed(calls) if call.has_returned and call.result is None), None
    )
    while call and call.children:
        callee = call.children[-1]
        if callee.result is None:
            call = callee
            continue
        is_recursion = callee.name == call.name or (
            callee.name in outline.functions and outline.is_recursive(callee.name)
        )
        if not (is_recursion and isinstance(call, TheirCall) and isinstance(callee, TheirCall)):
            return None
        returns = outline.functions[call.name].returns if call.name in outline.functions else []
        return ResultDropped(call, callee, call.ended_at in returns)
    return None
