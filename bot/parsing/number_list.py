"""A list of numbers as a person types or pastes it: read rightly, or asked about.

`lists.frame` finds the list in the words around it. `lists.readings` spells out each way in which a
reasonable person could have meant its marks, and `lists.items` reads each of those, left to right.
The list is taken only if they agree.
"""

from itertools import islice

from bot.errors import Refusal
from bot.parsing.lists.frame import find_list
from bot.parsing.lists.items import read_items
from bot.parsing.lists.readings import readings
from bot.parsing.lists.refusals import several_readings
from bot.text import Exact

_LONG_TEXT = 100_000  # characters; past this, only the likeliest readings are worth the time


def parse_list(text: str) -> list[Exact]:
    """Read every number, or raise a Refusal that names the item at fault or shows each reading."""
    frame = find_list(text)
    most_tried, most_shown = (4, 2) if len(text) > _LONG_TEXT else (None, 4)
    lists: list[list[Exact]] = []
    faults: list[str] = []
    for spelled_out, mark in islice(readings(frame), most_tried):
        try:
            values = read_items(spelled_out, mark, frame)
        except Refusal as fault:
            faults.append(str(fault))  # the exception itself would keep its half-read list alive
            continue
        if values not in lists:
            lists.append(values)
        if len(lists) == most_shown:
            break
    if len(lists) > 1:
        raise several_readings(lists)
    if not lists:
        raise Refusal(faults[0])
    return lists[0]
