"""Calls and values as Python, cut in the middle to fit a phone."""

import re
from collections.abc import Sequence
from typing import Any

from bot.parsing.call import python_number
from bot.text import LONGEST_NUMBER, Exact, whole_number

_NUMBER_ROOM = 12  # characters: enough for 9780657630 and the terms that follow it


def write_value(value: Any, room: int) -> str:
    """Write a board, a list or a number in about `room` characters."""
    if isinstance(value, str):
        return f'"{value}"'
    return _write_list(value, room) if isinstance(value, list) else write_number(value, room)


def write_call(function: str, argument: Any, room: int) -> str:
    """Write a call in about `room` characters."""
    return f"{function}({write_value(argument, room - len(function) - 2)})"


def write_number(value: Exact, room: int = _NUMBER_ROOM) -> str:
    """Write a number, or its two ends."""
    if isinstance(value, int) and abs(value) >= 10**LONGEST_NUMBER:  # perhaps too long for str()
        head, tail = re.findall(r"(-?\d+)…(\d+)", whole_number(value))[0]
    else:
        head = tail = python_number(value)
        if len(head) <= room:
            return head
    half = (room - 1) // 2
    return f"{head[:half]}…{tail[-half:]}"


def _write_list(items: Sequence[Exact], room: int) -> str:
    """Write as many of the first items as fit, and the last. The first is always there."""
    each = max(room // 2, min(room - 4, _NUMBER_ROOM), 4)
    first = [write_number(item, each) for item in items[:room]]
    last = write_number(items[-1], each)
    forms = [first] if len(first) == len(items) else []
    forms += [[*first[:kept], "…", last] for kept in range(min(room, len(items) - 2), 0, -1)]
    forms += [[first[0], "…"]] if len(items) > 1 else []
    written = [f"[{', '.join(form)}]" for form in forms]
    return next((text for text in written if len(text) <= room), min(written, key=len))
