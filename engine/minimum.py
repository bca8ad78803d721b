"""The smallest number in a list, by recursion alone.

`find_min` in textbook.py takes off one item a call, and each call waits for the next. Python lets
about 1,000 calls wait at once, so a list of 1,000 items overflows the stack. Each call also copies
the rest of the list.

Here a call compares the smallest of the left half with the smallest of the right half. That makes
just as many comparisons, but a million items can be halved only 20 times, so about 20 calls wait
at once. A half is named by its first and last index, so nothing is copied.
"""

from __future__ import annotations

from typing import TYPE_CHECKING


def _smallest_between(num_list: Sequence[Number], first: int, last: int) -> Number:
    """Find the smallest number in one stretch of a list.

    Args:
        num_list: The whole list.
        first: The index where the stretch begins.
        last: The index where it ends, included.

    Returns:
        The smallest item of the stretch.
    """
    if first == last:  # the base case: one item is its own minimum
        return num_list[first]
    middle = (first + last) // 2
    left = _smallest_between(num_list, first, middle)
    right = _smallest_between(num_list, middle + 1, last)
    if left <= right:
        return left
    if right < left:
        return right
    raise ValueError(_NAN)


def find_min(num_list: Sequence[Number]) -> Number:
    """Find the smallest number in a list: check the list, then start the recursion.

    Args:
        num_list: One or more numbers: ints, floats, Decimals or Fractions.

    Returns:
        The smallest item. Of several equal ones, the first.

    Raises:
        TypeError: `num_list` is not a list of numbers.
        ValueError: It is empty, or holds a NaN.
    """
    if isinstance(num_list, str | bytes | dict) or not hasattr(num_list, "__getitem__"):
        raise TypeError(f"num_list must be a list of numbers, not {type(num_list).__name__}")
    if len(num_list) == 0:
        raise ValueError("num_list is empty, so it has no minimum")
    try:
        smallest = _smallest_between(num_list, 0, len(num_list) - 1)
        # Words compare with each other, and a lone NaN meets nothing. Both fail beside a number.
        if not (smallest <= 0 or smallest > 0):
            raise ValueError(_NAN)
    except TypeError as error:
        raise TypeError(f"num_list must hold only numbers: {error}") from None
    except ArithmeticError:  # how a Decimal NaN answers a comparison
        raise ValueError(_NAN) from None
    return smallest


_NAN = "num_list holds a NaN, which is neither smaller nor larger than any number"

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeVar

    Number = TypeVar("Number", bound=Any)  # Python's number types share no class to name here
