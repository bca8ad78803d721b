"""A square board can be turned or mirrored in eight ways, and is the same game in each."""

from functools import cache


@cache
def symmetries(width: int) -> tuple[tuple[int, ...], ...]:
    """List the eight ways to look at a board.

    Args:
        width: The slots along one side.

    Returns:
        For each way, the slots in the order in which they then appear, row by row.
    """
    rows = [tuple(range(start, start + width)) for start in range(0, width**2, width)]
    views = []
    for _ in range(4):
        views += [rows, rows[::-1]]
        rows = list(zip(*rows[::-1], strict=True))  # a quarter turn
    return tuple(tuple(slot for row in view for slot in row) for view in views)
