"""The calls that a person's code makes, as the tree that the engine's own traces are."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from bot.sandbox.instance import Stopped
from bot.sandbox.outcomes import Failure, Kind, checked, read_failure, read_outcome, text, value_of
from bot.sandbox.program import SHALLOW, SMALL_BUDGET, Budget, Program
from engine.calls import Call

MOST_CALLS = 50_000
_BUDGET, _LAST_RESORT = Budget(lines=3_000_000), Budget(lines=30_000, depth=SHALLOW)
_OUTLINE_BUDGET = Budget(10 * _BUDGET.lines)
_ALL_LEVELS, _OUTLINE_LEVELS = 10**6, 2
_REPLAY = re.compile(r"#(\d{1,6}(?:,\d{1,3})*)\Z")

Dictated = dict[str, list[str]]  # what some functions are to return, in place of running


@dataclass(eq=False, slots=True)
class TheirCall(Call):
    """A call in their file."""

    called_at: int = 0  # lines
    ended_at: int = 0
    is_plain: bool = False  # it was given its first argument alone, as a checker would give it


class Recording(NamedTuple):
    """One run of a call."""

    first: TheirCall
    printed: str
    is_recursive: bool  # the first call's function
    is_outline: bool  # only the first call's own calls are in it


def with_replay(call: str, replay: Sequence[int]) -> str:
    """Add, as a comment, the seed and the random choices that a run is to repeat."""
    return f"{call}#{','.join(map(str, replay))}"


def split_replay(call: str) -> tuple[str, list[int]]:
    """Part a call from what `with_replay` added."""
    found = _REPLAY.search(call)
    return (call[: found.start()], list(map(int, found[1].split(",")))) if found else (call, [])


def record(program: Program, call: str, also: Sequence[str] = (), seconds: float = 4) -> Recording:
    """Trace a call, with the functions in `also` even if they are not recursive.

    Raises:
        Failure: No function of theirs was reached, or the sandbox kept ending.
    """
    attempt = partial(_record, program, call, list(also), seconds)
    try:
        recording = attempt(_BUDGET, _ALL_LEVELS)
    except Stopped:  # smaller limits may end it in a way that leaves its first calls known
        return attempt(_LAST_RESORT, _ALL_LEVELS)
    error = recording.first.error
    if (
        isinstance(error, Failure)
        and error.kind is Kind.TOO_MANY_CALLS
        and not recording.is_recursive
    ):
        try:  # a game that searches for each move, say
            outline = attempt(_OUTLINE_BUDGET, _OUTLINE_LEVELS)
        except Stopped:
            return recording
        return outline if outline.first.size > 2 else recording
    return recording


def record_outline(
    program: Program,
    call: str,
    searches: list[str],
    dictated: Dictated,
    seconds: float = 4,
) -> Recording:
    """Trace only a call's own calls. The functions in `searches` get a cache, out of sight."""
    attempt = partial(
        _record, program, call, [], seconds, levels=_OUTLINE_LEVELS, searches=searches
    )
    short = attempt(SMALL_BUDGET, dictated=dictated)  # which catches a loop that never ends
    error = short.first.error
    if isinstance(error, Failure) and error.kind is Kind.UNFINISHED:
        with suppress(Stopped):
            return attempt(_OUTLINE_BUDGET, dictated=dictated)
    return short


def _record(
    program: Program,
    call: str,
    also: list[str],
    seconds: float,
    budget: Budget,
    levels: int,
    searches: Sequence[str] = (),
    dictated: Dictated | None = None,
) -> Recording:
    with program.run() as run:
        recording, has_slept = run.ask(
            "trace",
            partial(_read, is_outline=levels != _ALL_LEVELS),
            seconds,
            call=call,
            budget=budget,
            most_calls=MOST_CALLS,
            levels=levels,
            also=also,
            searches=searches,
            replay=split_replay(call)[1],
            dictated=dictated or {},
        )
    program.has_slept |= has_slept
    return recording


def _read(parts: Any, *, is_outline: bool) -> tuple[Recording, bool]:
    if not parts["calls"]:
        raise read_outcome(parts).failure or Failure(Kind.ERROR, "NameError")
    failures = list(map(read_failure, parts["failures"]))
    calls: list[TheirCall] = []
    callers: list[TheirCall] = []  # of each but the first
    for place, name, arguments, ending, *lines, is_plain, is_hit in parts["calls"][:MOST_CALLS]:
        depth = calls[checked(place, int)].depth + 1 if calls else 1
        given = tuple(value_of(text(argument)) for argument in arguments[:12])
        call = TheirCall(text(name, 60).replace("\n", " "), given, depth)
        if isinstance(ending, str):
            call.result, call.has_returned = value_of(text(ending)), True
        else:
            call.error = failures[checked(ending, int)]
        call.called_at, call.ended_at = (checked(line, int) for line in lines)
        call.is_plain, call.is_remembered = is_plain is True, is_hit is True
        callers += [calls[place]] if calls else []
        calls.append(call)
    for caller, call in zip(reversed(callers), reversed(calls), strict=False):  # sizes go upwards
        caller.adopt(call)
    for call in calls:
        call.children.reverse()
    recording = Recording(
        calls[0], text(parts["printed"]), parts["is_recursive"] is True, is_outline
    )
    return recording, parts["has_slept"] is True
