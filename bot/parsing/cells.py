"""What a table's cell holds: a number, a gap, or text."""

import re
from decimal import Decimal

from bot.parsing.number import POINT, SIGNS, read_number, to_ascii

Row = list[str]

_GAP = re.compile(
    rf"[-–—−.…*?:_ ]*|{SIGNS} *- *|- *{SIGNS}"  # Excel's accounting format writes "$ -"
    r"|(?i:#?n[./]?a\.?|nan|null|none|nil|<na>|\\n|missing)"
)
_IN_THOUSANDS = re.compile(r"[^-\d.,]+000s?\)?")  # a unit, such as £000
_ACCOUNTING = re.compile(r"(\D{0,4})\(([^-+]+)\)(\D{0,4})|([^-+]+)-")  # (5) and 5- are -5
_DIGIT = re.compile(r"\d")


def is_gap(cell: str) -> bool:
    """Say whether a cell stands for a missing value."""
    return _GAP.fullmatch(cell) is not None


def read_cell(cell: str, mark: str = POINT) -> Decimal | None:
    """Read a cell's number, in the forms that only tables use as well. None if it holds none."""
    value = read_number(cell, mark)
    if value is not None or not _DIGIT.search(cell):
        return value
    cell = to_ascii(cell).rstrip("*#†‡").strip("'\" ")  # footnote marks, and Excel's text mark
    cell = re.sub(" +", " ", cell)
    if negative := _ACCOUNTING.fullmatch(cell):
        cell = "-" + "".join(filter(None, negative.groups()))
    return read_number(cell, mark)


def is_number(cell: str) -> bool:
    """Say whether a cell holds a number, with either decimal mark."""
    return read_cell(cell) is not None and not _IN_THOUSANDS.fullmatch(cell)


def is_text(cell: str) -> bool:
    """Say whether a cell holds something that is neither a number nor a gap."""
    return not is_gap(cell) and not is_number(cell)


def is_comment(text: str) -> bool:
    """Say whether a line, or its first cell, opens a comment. "#7" and "#N/A" are cells."""
    return text.startswith(("# ", "##", "//", "% "))


def holds_numbers(row: Row) -> bool:
    """Say whether a row has a number in it, and is not a comment."""
    return bool(row) and not is_comment(row[0]) and any(map(is_number, row))
