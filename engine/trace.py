"""The calls that a recursive function makes, as data.

Nothing here knows how the functions work. It runs their own code, and watches:

>>> from engine import textbook
>>> first = record(textbook.find_min, [4, -2, 7])
>>> [(call.depth, call.arguments, call.result) for call in first.walk()]
[(1, ([4, -2, 7],), -2), (2, ([-2, 7],), -2), (3, ([7],), 7)]
"""

import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from inspect import unwrap
from types import FrameType, FunctionType
from typing import Any, NamedTuple

from engine.collatz_sequence import _LEVELS, _extend
from engine.minimum import _smallest_between


@dataclass(eq=False, slots=True)
class Call:
    """One call, with the calls that it made."""

    arguments: tuple[Any, ...]
    depth: int  # how many calls are on the stack, this one included
    result: Any = None
    has_returned: bool = False  # a RecursionError leaves calls that never do
    is_remembered: bool = False  # a cache answered it, so the function did not run
    children: list["Call"] = field(default_factory=list, repr=False)
    size: int = 1  # this call and all below it
    height: int = 1  # the levels of calls, from this one down

    @property
    def is_base_case(self) -> bool:
        """Say whether the function ran, and returned without calling itself.

        Returns:
            True for a base case.
        """
        return self.has_returned and not self.children and not self.is_remembered

    def walk(self) -> Iterator["Call"]:
        """Visit this call and all below it. A loop does that, since they may have filled the stack.

        Yields:
            Each call, in the order in which they began.
        """
        ahead = [self]
        while ahead:
            call = ahead.pop()
            yield call
            ahead += reversed(call.children)

    def adopt(self, child: "Call") -> None:
        """Add a call that this one made, once that call is over.

        Args:
            child: The call.

        Returns:
            None.
        """
        self.children.append(child)
        self.size += child.size
        self.height = max(self.height, child.height + 1)


def record(
    function: Callable[..., object],
    *arguments: object,
    keep: Callable[..., tuple[Any, ...]] = lambda *arguments: arguments,
) -> Call:
    """Run a function, and have Python report each time that it is entered or left.

    Args:
        function: A recursive function.
        arguments: What to call it with.
        keep: Picks what to note of a call's arguments, for a function that changes them.

    Returns:
        The first call. If the stack overflowed, it has not returned.
    """
    code = function.__code__
    names = code.co_varnames[: code.co_argcount]
    caller = Call((), 0)
    stack = [caller]

    def watch(frame: FrameType, event: str, result: object) -> None:
        """Note one event.

        Args:
            frame: Where it happened.
            event: What happened.
            result: What was returned, if anything.

        Returns:
            None.
        """
        if frame.f_code is code and event == "call":
            stack.append(Call(keep(*map(frame.f_locals.get, names)), len(stack)))
        elif frame.f_code is code and event == "return":
            stack[-1].result, stack[-1].has_returned = result, True
            stack[-2].adopt(stack.pop())

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        function(*arguments)
    except RecursionError:  # it strikes in `watch`, the deepest call, which then hears no more
        while len(stack) > 1:
            stack[-2].adopt(stack.pop())
    finally:
        sys.setprofile(before)
    return caller.children[0]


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
    caller = Call((), 0)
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
            call = Call((argument,), len(stack))
            stack.append(call)
            call.result, call.has_returned = watched(argument), True
            known[key] = stack.pop()
        elif cache:
            result = known[key].result
            call = Call((argument,), len(stack), result, has_returned=True, is_remembered=True)
        else:
            call = known[key]
        stack[-1].adopt(call)
        return call.result

    # The function's own code, in a copy of its module where its name means the stand-in.
    plain = unwrap(function)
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
    return record(_smallest_between, num_list, 0, len(num_list) - 1)


def record_tree_of_steps(n: int, levels: int = _LEVELS) -> Call:
    """Record the recursion of the engine's `collatz`.

    Args:
        n: Where the sequence starts.
        levels: How deep the tree may go. By default, as deep as `collatz` lets it.

    Returns:
        The first call. Each has the arguments (the steps taken so far, the term reached, levels).
    """
    return record(_extend, [n], levels, keep=lambda terms, left: (len(terms) - 1, terms[-1], left))


class Step(NamedTuple):
    """A moment at which a call begins or ends. They are numbered from 1."""

    number: int
    stack: list[Call]  # from the first call to the one that begins or ends
    beginnings: list[int]  # the step at which each of those began

    @property
    def is_beginning(self) -> bool:
        """Tell the two kinds of step apart.

        Returns:
            True if the last call on the stack begins here, False if it ends.
        """
        return self.number == self.beginnings[-1]


def ending(call: Call, beginning: int) -> int:
    """Find when a call ends. It and each call below it take two steps.

    Args:
        call: The call.
        beginning: The step at which it begins.

    Returns:
        The step at which it ends.
    """
    return beginning + 2 * call.size - 1


def children_in_time(call: Call, beginning: int) -> Iterator[tuple[Call, int]]:
    """Find when a call makes each of its own.

    Args:
        call: The call.
        beginning: The step at which it begins.

    Yields:
        Each call that it makes, and the step at which that begins.
    """
    for child in call.children:
        yield child, beginning + 1
        beginning += 2 * child.size


def last_step(first: Call) -> int:
    """Count the steps of a record.

    Args:
        first: The first call.

    Returns:
        The step at which that call returns, or at which the stack overflows.
    """
    if first.has_returned:
        return ending(first, 1)
    return sum(2 if call.has_returned else 1 for call in first.walk()) + 1


def step_at(first: Call, number: int) -> Step:
    """Find one step without taking those before it.

    Args:
        first: The first call.
        number: From 1 to `last_step(first)`.

    Returns:
        The stack at that step.
    """
    stack, beginnings = [first], [1]
    while beginnings[-1] < number < ending(stack[-1], beginnings[-1]):
        begun = [pair for pair in children_in_time(stack[-1], beginnings[-1]) if pair[1] <= number]
        stack.append(begun[-1][0])
        beginnings.append(begun[-1][1])
    return Step(number, stack, beginnings)
