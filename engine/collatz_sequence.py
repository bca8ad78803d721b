r"""The Collatz sequence, by recursion alone.

Halve an even number, triple an odd one and add 1, and stop at 1.

In `collatz` in textbook.py each call waits for the next, so the calls form a chain as long as the
sequence. Python lets about 1,000 calls wait at once, and 9,780,657,630 takes 1,132 steps: the stack
overflows.

Here a call still takes one step, but then it makes two calls where the textbook makes one. The
calls form a tree, and only those on the way from its root to the current one are waiting:

            step 1
           /      \
      step 2      step 5
       /   \       /   \
      3     4     6     7

Three levels hold 7 steps, ten hold 1,023, and each further level doubles the room.
"""

# Room for 2**50 - 1 steps, which is more than any computer has the memory to list.
_LEVELS = 50


def _extend(sequence: list[int], levels: int) -> None:
    """Take up to 2**levels - 1 more steps, stopping at 1.

    Args:
        sequence: The terms so far. All calls share this one list, so nothing is copied.
        levels: How deep the tree of calls may go from here, this call included.

    Returns:
        None. The new terms are appended to `sequence`.
    """
    n = sequence[-1]
    if n == 1:  # the base case
        return
    # n & 1 is n % 2, and n >> 1 is n // 2. On long numbers they are several times quicker.
    sequence.append(3 * n + 1 if n & 1 else n >> 1)
    if levels > 1:
        _extend(sequence, levels - 1)
        _extend(sequence, levels - 1)


def collatz(n: int) -> list[int]:
    """List the Collatz sequence of a number.

    Args:
        n: Where to start: a whole number, 1 or more.

    Returns:
        Every term from `n` to 1, both included.

    Raises:
        TypeError: `n` is not an int.
        ValueError: `n` is less than 1.
    """
    check_start(n)
    sequence = [n]
    _extend(sequence, _LEVELS)
    return sequence


def check_start(n: int) -> None:
    """Make sure that a Collatz sequence can start at a value.

    Args:
        n: The value to check.

    Returns:
        None. A bad value raises TypeError or ValueError.
    """
    if not isinstance(n, int) or isinstance(n, bool):
        raise TypeError(f"n must be an int, not {type(n).__name__}")
    if n < 1:
        raise ValueError("n must be 1 or more: zero and negative numbers never reach 1")
