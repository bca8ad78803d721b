"""Recording the calls that their code makes."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from dis import opname
from functools import partial, wraps
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from . import calling, games
from .isolation import screen
from .loading import names
from .reading import NO_FILE
from .running import Budget, Stop, as_text, attempt, failure

_ROOM = 300  # characters, for one argument or result
_MOST_TEXT = 5_000_000  # and for them all
_MOST_YIELDS = 1000


@dataclass(slots=True, eq=False)
class _Row:
    """One call. Its values are written down at once, since the call may go on to change them."""

    code: CodeType
    caller: "_Row | None"
    arguments: list[str]
    called_at: int
    is_plain: bool  # only its first argument was given
    result: str | None = None
    ended_at: int = 0
    error: BaseException | None = None
    is_remembered: bool = False
    yielded: list[str] = field(default_factory=list)
    size: int = 1


class _Recorder(Budget):
    def __init__(self, budget: list[int], most_calls: int, levels: int, room: int) -> None:
        super().__init__(*budget)
        self.rows: list[_Row] = []
        self.stack: list[_Row | None] = []  # None for a frame that is not recorded
        self.on_a_cycle: set[CodeType] = set()
        self._most_calls, self._levels, self._room, self._text = most_calls, levels, room, 0
        self._open: list[_Row] = []
        self._last_place: dict[CodeType, list[int]] = {}  # where each function is in `_open`
        self._generators: dict[FrameType, _Row] = {}

    def entered(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name == "<genexpr>" or len(self._open) >= self._levels:
            self.stack.append(None)
            return
        row = self._generators.get(frame) or self._add(frame)
        if code.co_flags & inspect.CO_GENERATOR:  # it is entered again for each item
            self._generators[frame] = row
        places = self._last_place.setdefault(code, [])
        if places:
            self.on_a_cycle.update(each.code for each in self._open[places[-1] :])
        places.append(len(self._open))
        self._open.append(row)
        self.stack.append(row)

    def heard(self, frame: FrameType, event: str, detail: Any) -> None:
        row = self.stack.pop() if event == "return" else self.stack[-1]
        if row is None:
            return
        if event == "exception":
            row.error = detail[1]
            return
        self._last_place[self._open.pop().code].pop()
        row.ended_at, last = frame.f_lineno, opname[frame.f_code.co_code[frame.f_lasti]]
        if frame in self._generators and last.startswith(("YIELD", "RESUME", "RETURN")):
            if not last.startswith("RETURN") and len(row.yielded) < 20:
                row.yielded.append(self._written(detail))
            row.result, row.error = f"yield {', '.join(row.yielded)}".strip(), None
        elif last.startswith("RETURN"):
            row.result, row.error = self._written(detail), None

    def through_the_cache(self, function: Any) -> Callable[..., object]:
        """Note the calls that a `@cache` answers, of which Python tells nothing."""

        @wraps(function, ("__name__", "cache_info", "cache_clear"))
        def stand_in(*args: object, **kwargs: object) -> object:
            before, result = len(self.rows), function(*args, **kwargs)
            if len(self.rows) == before and len(self._open) < self._levels:
                given = [self._written(value) for value in (*args, *kwargs.values())]
                row = self._append(inspect.unwrap(function).__code__, given, 0, len(given) == 1)
                row.result, row.is_remembered = self._written(result), True
            return result

        return stand_in

    def in_place_of(self, code: CodeType, stand_in: Callable[[], object]) -> Callable[..., object]:
        """Note the calls that a stand-in answers, as if their own function had."""

        def noted(*_args: object, **_kwargs: object) -> object:
            row = self._append(code, [], sys._getframe(1).f_lineno, is_plain=False)
            row.result, row.ended_at = self._written(result := stand_in()), code.co_firstlineno
            return result

        return noted

    def _add(self, frame: FrameType) -> _Row:
        parameters, more, _keywords, values = inspect.getargvalues(frame)
        given = [*(values[name] for name in parameters), *values.get(more or "", ())]
        defaults = getattr(names.get(frame.f_code.co_name), "__defaults__", None) or ()
        is_plain = len(given) - 1 <= len(defaults) and all(
            value is default for value, default in zip(given[:0:-1], defaults[::-1], strict=False)
        )
        called_at = frame.f_back.f_lineno if frame.f_back else 0
        return self._append(frame.f_code, list(map(self._written, given)), called_at, is_plain)

    def _append(self, code: CodeType, given: list[str], called_at: int, is_plain: bool) -> _Row:
        if len(self.rows) >= self._most_calls or self._text > _MOST_TEXT:
            raise Stop("too_many_calls")
        caller = self._open[-1] if self._open else None
        self.rows.append(_Row(code, caller, given, called_at, is_plain))
        return self.rows[-1]

    def _written(self, value: object) -> str:
        text = as_text(value, self._room)
        self._text += len(text)
        return text


def trace(
    call: str,
    budget: list[int],
    most_calls: int,
    levels: int,
    also: list[str],
    replay: list[int],
    searches: list[str],
    dictated: dict[str, list[object]],
) -> dict[str, Any]:
    """Record a call. Show it, the functions on a cycle of calls, and those named in `also`."""
    recorder = _Recorder(budget, most_calls, levels, room=3000 if also else _ROOM)
    for name, value in list(names.items()):
        if hasattr(value, "cache_info"):
            names[name] = recorder.through_the_cache(value)
    games.replay(replay[0] if replay else 0, replay[1:], searches)
    calling.remember(searches, inner_only=True)
    for function, results in dictated.items():
        code = getattr(names.get(function), "__code__", None)
        calling.dictate(function, results)
        if code:
            names[function] = recorder.in_place_of(code, names[function])
    errors: list[BaseException] = []
    outcome = attempt(partial(_evaluate, call, errors), recorder)
    for row in filter(None, recorder.stack):  # once the watcher has raised, Python tells it no more
        row.error = errors[0] if errors else Stop("unfinished")
    return outcome | {
        **_tree(recorder, also),
        "printed": screen.take(),
        "has_slept": screen.has_slept,
    }


def _evaluate(call: str, errors: list[BaseException]) -> object:
    try:
        value = eval(compile(call, NO_FILE, "eval"), names)
        return list(islice(value, _MOST_YIELDS)) if inspect.isgenerator(value) else value
    except BaseException as error:
        errors.append(error)
        raise


def _tree(recorder: _Recorder, also: list[str]) -> dict[str, Any]:
    """List the calls below the largest first one, each with the place of its caller in the list."""
    for row in reversed(recorder.rows):
        if row.caller:
            row.caller.size += row.size
    firsts = [row for row in recorder.rows if not row.caller]
    first = max(reversed(firsts), key=lambda row: (row.result is None, row.size), default=None)
    # A lambda, or the wrapper of a decorator, goes by the name that it was given in the file.
    codes = {name: getattr(value, "__code__", None) for name, value in names.items()}
    uses = Counter(codes.values())
    known_as = {code: name for name, code in codes.items() if uses[code] == 1}
    places: dict[_Row | None, int] = {}  # of a row, or of the nearest caller that is shown
    errors: dict[BaseException, int] = {}
    calls: list[list[Any]] = []
    for row in recorder.rows:
        if row is not first and row.caller not in places:
            continue
        name = known_as.get(row.code, row.code.co_name.strip("<>"))
        is_helper = recorder.on_a_cycle and row.code not in recorder.on_a_cycle
        if row is not first and is_helper and name not in also and row.result is not None:
            places[row] = places[row.caller]
            continue
        error = row.error or Stop("unfinished")
        ending = errors.setdefault(error, len(errors)) if row.result is None else row.result
        lines, flags = [row.called_at, row.ended_at], [row.is_plain, row.is_remembered]
        calls.append([places.get(row.caller, -1), name, row.arguments, ending, *lines, *flags])
        places[row] = len(calls) - 1
    is_recursive = first is not None and first.code in recorder.on_a_cycle
    return {"calls": calls, "failures": list(map(failure, errors)), "is_recursive": is_recursive}
