"""A tree of calls as `trace` records it, and the steps in which it happened."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(eq=False, slots=True)
class Call:
    """One call, with the calls that it made."""

    name: str  # the function's
    arguments: tuple[Any, ...]  # as they were when it began
    depth: int  # how many calls are on the stack, this one included
    result: Any = None
    has_returned: bool = False
    error: BaseException | None = None  # what ended a call that did not return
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


def way_to_error(first: Call) -> list[Call]:
    """Follow an error down to the call in which it arose.

    Args:
        first: The first call.

    Returns:
        The stack at that moment. For a first call that returned, just that call.
    """
    stack = [first]
    while first.error and stack[-1].children and stack[-1].children[-1].error is first.error:
        stack.append(stack[-1].children[-1])
    return stack


def last_step(first: Call) -> int:
    """Count the steps of a record.

    Args:
        first: The first call.

    Returns:
        The step at which that call returns, or at which the error that ends it arises.
    """
    return ending(first, 1) - (len(way_to_error(first)) - 1)  # the calls above it never end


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
