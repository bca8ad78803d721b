"""The calls that a recursive function makes, as data.

Nothing here knows how the functions work. It runs their own code, and watches:

>>> from engine import textbook
>>> first = record(textbook.find_min, [4, -2, 7])
>>> [(call.depth, call.arguments, call.result) for call in first.walk()]
[(1, ([4, -2, 7],), -2), (2, ([-2, 7],), -2), (3, ([7],), 7)]
"""

import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dis import opname
from inspect import getargvalues, isgeneratorfunction, unwrap
from types import FrameType, FunctionType
from typing import Any

from engine.calls import Call
from engine.collatz_sequence import _LEVELS, _extend
from engine.minimum import _smallest_between


class TooManyCalls(Exception):
    """What `record` stops a function with, once it has made as many calls as were allowed."""


def as_it_is_now(value: Any) -> Any:
    """Copy a value, so that a function that goes on to change it does not change the record.

    Args:
        value: Anything.

    Returns:
        A copy, or the value itself if it cannot be copied, as an open file cannot.
    """
    with suppress(Exception):
        return deepcopy(value)
    return value


def unchanging(value: Any) -> Any:
    """Note a value without copying it, for a function that changes nothing. That is far quicker.

    Args:
        value: Anything.

    Returns:
        The value itself.
    """
    return value


def record(
    function: Callable[..., Any],
    *arguments: object,
    partners: Sequence[Callable[..., Any]] = (),
    most_calls: int = sys.maxsize,
    keep: Callable[[Any], Any] = as_it_is_now,
) -> Call:
    """Run a function, and have Python report each time that it is entered or left.

    Args:
        function: A recursive function. It may have a cache, and it may raise an error.
        arguments: What to call it with.
        partners: Other functions to record, for a recursion that goes through them.
        most_calls: When to stop it with `TooManyCalls`.
        keep: Makes what is noted of each argument and result.

    Returns:
        The first call. If it has not returned, its `error` says why.

    Raises:
        TypeError: The function is not written in Python, or is a generator.
    """
    watched = [unwrap(each) for each in (function, *partners)]
    if not all(hasattr(each, "__code__") and not isgeneratorfunction(each) for each in watched):
        raise TypeError("record takes a function that is written in Python, and does not yield")
    codes = {each.__code__ for each in watched}
    caller = Call("", (), 0)
    stack, calls_made = [caller], 0

    def begin(frame: FrameType, _event: str, _detail: None) -> Any:
        """Note that a call begins.

        Args:
            frame: The call's.
            _event: Always "call".
            _detail: Always None.

        Returns:
            The function that Python is to tell the rest of this call, if it is one to record.
        """
        nonlocal calls_made
        if frame.f_code not in codes:
            return None
        if (calls_made := calls_made + 1) > most_calls:
            raise TooManyCalls
        names, more, _keywords, values = getargvalues(frame)
        given = [*(values[name] for name in names), *values.get(more or "", ())]
        stack.append(Call(frame.f_code.co_name, tuple(map(keep, given)), len(stack)))
        frame.f_trace_lines = False
        return follow

    def follow(frame: FrameType, event: str, detail: Any) -> Any:
        """Note an error in the running call, or its end.

        Args:
            frame: The call's.
            event: "exception", or "return", which Python also says of a call that an error ends.
            detail: The error with its type and traceback, or the result.

        Returns:
            Itself, so as to go on being told.
        """
        call = stack[-1]
        if event == "exception":
            call.error = detail[1]
        elif event == "return":
            if opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN"):
                call.result, call.has_returned, call.error = keep(detail), True, None
            stack[-2].adopt(stack.pop())
        return follow

    def through_the_cache(*given: object, **named: object) -> object:
        """Pass a call on. If the function itself did not run, a cache has answered.

        Args:
            given: The call's arguments.
            named: Those that it gives by name.

        Returns:
            What the call returns.
        """
        calls_before, result = calls_made, function(*given, **named)
        if calls_made == calls_before:
            noted = tuple(map(keep, (*given, *named.values())))
            hit = Call(function.__name__, noted, len(stack), keep(result), has_returned=True)
            hit.is_remembered = True
            stack[-1].adopt(hit)
        return result

    stand_in = function if watched[0] is function else through_the_cache
    error, before = None, sys.gettrace()
    with _in_place_of(function, stand_in):
        sys.settrace(begin)
        try:
            result = stand_in(*arguments)
        except Exception as raised:
            error = raised
        finally:
            sys.settrace(before)
    while len(stack) > 1:  # after an error in `begin`, such as a full stack, Python tells no more
        stack[-1].error = error
        stack[-2].adopt(stack.pop())
    if error and not caller.children:  # it never began: the arguments do not fit
        raise error
    first = caller.children[0]
    if not error:
        first.result, first.has_returned = result, True
    return first


@contextmanager
def _in_place_of(function: Callable[..., Any], stand_in: Callable[..., Any]) -> Iterator[None]:
    """Make a function's own name mean a stand-in, wherever the function looks that name up.

    Args:
        function: A recursive function, in a module or inside another function.
        stand_in: What its calls of itself are to reach.

    Yields:
        Once, while the stand-in is in place.
    """
    plain = unwrap(function)
    name, module = plain.__name__, plain.__globals__
    cell = dict(zip(plain.__code__.co_freevars, plain.__closure__ or (), strict=True)).get(name)

    def swap(old: object, new: object) -> None:
        """Change what the name means.

        Args:
            old: What it must mean now, or it is left alone.
            new: What it is to mean.

        Returns:
            None.
        """
        if cell and cell.cell_contents is old:
            cell.cell_contents = new
        elif module.get(name) is old:
            module[name] = new

    swap(function, stand_in)
    try:
        yield
    finally:
        swap(stand_in, function)


def record_search(function: Callable[[Any], object], start: Hashable, *, cache: bool) -> Call:
    """Record a function that is called with the same argument again and again.

    The same argument leads to the same calls, so each is run once and its record is shared. That
    gives the true tree of the empty board's 549,946 calls for the work of 5,478.

    Args:
        function: A recursive function of one argument. Any cache that it has is left out.
        start: What to call it with.
        cache: Record what it does under a new `@cache`, where a repeated call makes no others.

    Returns:
        The first call.
    """
    plain, caller = unwrap(function), Call("", (), 0)
    stack = [caller]
    known: dict[Hashable, Call] = {}

    def stand_in(argument: Hashable) -> object:
        """Take a call in the function's place, and pass it on if it is new.

        Args:
            argument: The call's argument.

        Returns:
            What the function returns.
        """
        key = argument if cache else (argument, len(stack))  # a shared record has one depth
        if key not in known:
            call = Call(plain.__name__, (argument,), len(stack))
            stack.append(call)
            call.result, call.has_returned = watched(argument), True
            known[key] = stack.pop()
        elif cache:
            result = known[key].result
            call = Call(plain.__name__, (argument,), len(stack), result, has_returned=True)
            call.is_remembered = True
        else:
            call = known[key]
        stack[-1].adopt(call)
        return call.result

    # The function's own code, in a copy of its module where its name means the stand-in.
    watched = FunctionType(plain.__code__, {**plain.__globals__, plain.__name__: stand_in})
    stand_in(start)
    return caller.children[0]


def record_halving(num_list: Sequence[Any]) -> Call:
    """Record the recursion of the engine's `find_min`.

    Args:
        num_list: One or more numbers.

    Returns:
        The first call. Each has the arguments (num_list, first, last).
    """
    return record(_smallest_between, num_list, 0, len(num_list) - 1, keep=unchanging)


def record_tree_of_steps(n: int, levels: int = _LEVELS) -> Call:
    """Record the recursion of the engine's `collatz`.

    Args:
        n: Where the sequence starts.
        levels: How deep the tree may go. By default, as deep as `collatz` lets it.

    Returns:
        The first call. Each has the arguments ((the steps taken, the term reached), levels).
    """
    return record(_extend, [n], levels, keep=_how_far)


def _how_far(value: Any) -> Any:
    """Note where a growing sequence has got to, in place of a copy of all of it.

    Args:
        value: An argument or a result of the engine's `collatz`.

    Returns:
        For the list of terms, the steps taken and the last term. Anything else as it is.
    """
    return (len(value) - 1, value[-1]) if isinstance(value, list) else value
