"""The other recursions of a first course, for `/trace`. None checks its arguments."""

from typing import Any


def factorial(n: int) -> int:
    """Multiply the whole numbers from 1 to n.

    Args:
        n: A whole number, 0 or more.

    Returns:
        Their product.
    """
    if n == 0:  # the base case
        return 1
    return n * factorial(n - 1)


def fib(n: int) -> int:
    """Find a Fibonacci number: each is the sum of the two before it.

    Args:
        n: Which one, from 0.

    Returns:
        One of 0, 1, 1, 2, 3, 5 and so on.
    """
    if n < 2:  # the base cases
        return n
    return fib(n - 1) + fib(n - 2)


def gcd(a: int, b: int) -> int:
    """Find the greatest common divisor, as Euclid did.

    Args:
        a: A whole number, 0 or more.
        b: Another.

    Returns:
        The largest number that divides both.
    """
    if b == 0:  # the base case
        return a
    return gcd(b, a % b)


def power(base: float, exponent: int) -> float:
    """Multiply a number by itself.

    Args:
        base: The number.
        exponent: How many times it is a factor, 0 or more.

    Returns:
        The product.
    """
    if exponent == 0:  # the base case
        return 1
    return base * power(base, exponent - 1)


def sum_list(numbers: list[float]) -> float:
    """Add the first item to the sum of the rest.

    Args:
        numbers: Any numbers, or none.

    Returns:
        Their sum.
    """
    if not numbers:  # the base case
        return 0
    return numbers[0] + sum_list(numbers[1:])


def reverse(text: str) -> str:
    """Put the first letter behind the reverse of the rest.

    Args:
        text: Any text.

    Returns:
        The text backwards.
    """
    if len(text) <= 1:  # the base case
        return text
    return reverse(text[1:]) + text[:1]


def is_palindrome(text: str) -> bool:
    """Compare the two ends, and then what is between them.

    Args:
        text: Any text.

    Returns:
        True if it reads the same backwards.
    """
    if len(text) <= 1:  # the base case
        return True
    return text[0] == text[-1] and is_palindrome(text[1:-1])


def binary_search(items: list[Any], wanted: Any) -> bool:
    """Look at the middle item, and then in the one half that could hold what is wanted.

    Args:
        items: A sorted list.
        wanted: What to look for.

    Returns:
        True if it is there.
    """
    if not items:  # a base case
        return False
    middle = len(items) // 2
    if items[middle] == wanted:  # the other
        return True
    half = items[:middle] if wanted < items[middle] else items[middle + 1 :]
    return binary_search(half, wanted)


def merge_sort(items: list[Any]) -> list[Any]:
    """Sort each half, and merge the two.

    Args:
        items: Things that can be compared.

    Returns:
        The same things, from the smallest up.
    """
    if len(items) <= 1:  # the base case
        return list(items)
    middle = len(items) // 2
    left, right, merged = merge_sort(items[:middle]), merge_sort(items[middle:]), []
    while left and right:
        merged.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    return merged + left + right


def hanoi(discs: int, start: str = "A", goal: str = "C", spare: str = "B") -> int:
    """Move a tower: all but the largest disc out of the way, that disc, and the rest on top of it.

    Args:
        discs: How many there are, 1 or more.
        start: The peg that they are on.
        goal: The peg that they must go to.
        spare: The third peg.

    Returns:
        How many moves it takes.
    """
    if discs == 1:  # the base case
        return 1
    return hanoi(discs - 1, start, spare, goal) + 1 + hanoi(discs - 1, spare, goal, start)


def is_even(n: int) -> bool:
    """Ask `is_odd` about the number before. The two call each other: that is mutual recursion.

    Args:
        n: A whole number, 0 or more.

    Returns:
        True if it is even.
    """
    return True if n == 0 else is_odd(n - 1)


def is_odd(n: int) -> bool:
    """Ask `is_even` about the number before.

    Args:
        n: A whole number, 0 or more.

    Returns:
        True if it is odd.
    """
    return False if n == 0 else is_even(n - 1)
