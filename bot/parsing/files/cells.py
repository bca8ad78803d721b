"""What a table's cell holds: a number, a number with a unit, a gap, or text."""

import re
from decimal import Decimal
from functools import lru_cache

from bot.errors import Refusal
from bot.languages import _
from bot.parsing.number import LONGEST_ITEM, POINT, SIGNS, read_number, to_ascii

Row = list[str]
is_gap = re.compile(  # whether a cell stands for a missing value
    rf"[-–—−.…*?:_ ]*|{SIGNS} *- *|- *{SIGNS}"  # Excel's accounting format writes "$ -"
    r"|(?i:#?n[./]?a\.?|nan|null|none|nil|<na>|\\n|missing)"
).fullmatch
is_comment = re.compile(r"# |##(?!##)|//|% ").match  # "#7", "#N/A" and "####" are cells
_WITH_UNIT = re.compile(  # ordinals, times and dates have none
    r"(.{0,30}\d)\s?(?!(?i:st|nd|rd|th|[ap]m|[年月日년월일])$|(?i:jan|feb|ma[ry]|apr|ju[nl]|aug"
    r"|sep|oct|nov|dec))((?:[^\W\d]|[°℃℉])[^\d\s]{0,11}(?:(?<=m)[23]| [CF])?)"
)


def read_cell(cell: str, mark: str = POINT) -> Decimal | None:
    """Read a cell's number, in the forms that only tables use as well. None if it holds none."""
    if len(cell) > LONGEST_ITEM:
        if re.fullmatch(r"[-+]?\d*+[.,]?\d*+", cell):
            raise Refusal(_("I take numbers of up to {most} digits.", most=LONGEST_ITEM))
        return None
    if (value := read_number(cell, mark)) is not None or not re.search(r"\d", cell):
        return value
    cell = " ".join(to_ascii(cell).rstrip("*#†‡").strip("'\"").split())  # less any footnote mark
    negative = re.fullmatch(r"(\D{0,4})\(([^-+]+)\)(\D{0,4})|([^-+]+)-", cell)  # (5) and 5- are -5
    return read_number("-" + "".join(negative.groups("")) if negative else cell, mark)


def is_number(cell: str) -> bool:
    """Say whether a cell holds a bare number, with either decimal mark. "£000" is a unit."""
    return read_cell(cell) is not None and not re.fullmatch(r"[^-\d.,]+000s?\)?", cell)


@lru_cache(2**15)  # the search for the header asks about each cell many times
def split_unit(cell: str) -> tuple[str, str | None]:
    """Part "4.5 °C" into its number and unit. The unit is "" for a bare number, None for text."""
    if is_number(cell):
        return cell, ""
    found = _WITH_UNIT.fullmatch(cell)
    return (found[1], found[2]) if found and is_number(found[1]) else (cell, None)


def is_amount(cell: str) -> bool:
    """Say whether a cell holds a number, with or without a unit."""
    return split_unit(cell)[1] is not None


def holds_numbers(row: Row) -> bool:
    """Say whether a row has a number in it, and is not a comment."""
    return bool(row) and not is_comment(row[0]) and any(map(is_amount, filter(None, row)))


def filled_width(row: Row) -> int:
    """Count a row's cells, less the empty ones at its end."""
    return max((index + 1 for index, cell in enumerate(row) if cell), default=0)
