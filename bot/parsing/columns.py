"""A table's cells to numbers, a column at a time. Whatever is left out is noted."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from bot.errors import Refusal
from bot.parsing.cells import is_gap, is_number, read_cell
from bot.parsing.number import COMMA, POINT, SIGNS, decimal_mark
from bot.parsing.number_list import MOST_NUMBERS, TOO_MANY
from bot.parsing.table import Table
from bot.text import Exact, count, listed, number, quote

_EITHER_WAY = re.compile(r"(?m)^[^\d\n.,]*[1-9]\d{0,2}([.,])\d{3}[^\d\n.,]*$")  # 1,234 or 1.234


@dataclass
class Column:
    """Numbers, and where each one stands."""

    values: list[Exact]
    name: str = ""  # as Markdown; empty for a plain list
    row_numbers: Sequence[int] = ()
    gaps: int = 0


@dataclass
class Reading:
    """All that was read from a file or a typed list."""

    columns: list[Column]
    row_word: str = "row"
    notes: list[str] = field(default_factory=list)  # as Markdown


def read_columns(table: Table, delimiter: str) -> Reading:
    """Read each numeric column. The table's cells are used up."""
    reading = Reading([], table.row_word)
    marks = [_mark_shown(cells) for cells in table.columns]
    text, empty, room = [], [], MOST_NUMBERS
    for index, cells in enumerate(table.columns):
        name = quote(table.names[index], 60) if table.names[index] else ""
        label = name or (f"column {index + 1}" if len(table.columns) > 1 else "the list")
        mark, guess = (marks[index], "") if marks[index] else _guess_mark(cells, delimiter, marks)
        signs = _signs(cells)
        column, stray = _read_column(cells, table.row_numbers, mark or POINT, room)
        if stray is not None and (column.values or any(map(is_number, cells[stray:][:1000]))):
            reading.notes.append(
                f"Left out {label}: {table.row_word} {table.row_numbers[stray]:,} has "
                f"{quote(cells[stray])}, which is not a number."
            )
        elif stray is not None:  # digits in it suggest that someone expected a minimum
            text.append(
                label + (f" ({quote(cells[stray], 20)})" * any(map(str.isdigit, cells[stray])))
            )
        elif not column.values:
            empty += [name] if name else []
        else:
            column.name = label if name or len(table.columns) > 1 else ""
            reading.columns.append(column)
            room -= len(column.values)
            if guess:
                value = number(read_cell(guess, mark or POINT) or 0)
                reading.notes.append(f"In {label}, I read {quote(guess)} as {value}.")
            if len(signs) > 1:
                reading.notes.append(f"In {label}, {listed(signs)} are compared as written.")
        cells.clear()
    if text:
        reading.notes.append(f"Not numbers: {', '.join(text)}.")
    if empty:
        reading.notes.append(f"Empty: {', '.join(empty)}.")
    if gaps := sum(column.gaps for column in reading.columns):
        reading.notes.append(f"Skipped {count(gaps, 'gap')}.")
    reading.notes += table.notes
    return reading


def _read_column(
    cells: list[str], row_numbers: Sequence[int], mark: str, room: int
) -> tuple[Column, int | None]:
    """Read cells until one is neither a number nor a gap, and return that one's index too."""
    values: list[Exact] = []
    rows = array("l")
    for index, cell in enumerate(cells):
        if not cell:
            continue
        value = read_cell(cell, mark)
        if value is not None:
            if len(values) == room:
                raise Refusal(TOO_MANY)
            values.append(value)
            rows.append(row_numbers[index])
            cells[index] = ""  # let the text go, or a long column is held twice
        elif not is_gap(cell):
            return Column(values), index
    return Column(values, row_numbers=rows, gaps=len(cells) - len(values)), None


def _mark_shown(cells: list[str]) -> str | None:
    first = next((cell for cell in cells if cell and not is_gap(cell)), "")
    return decimal_mark("\n".join(cells)) if is_number(first) else None


def _guess_mark(cells: list[str], delimiter: str, marks: list[str | None]) -> tuple[str, str]:
    """Settle a column that does not show its decimal mark. Also return a cell to own up to."""
    found = _EITHER_WAY.search("\n".join(cells))
    if not found or delimiter == COMMA:  # commas separate only where points are decimal
        return POINT, ""
    others = COMMA if COMMA in marks else POINT if POINT in marks else None
    if found[1] == COMMA:
        mark = COMMA if delimiter == ";" else others or POINT
    else:  # beside 950, and between semicolons, 1.200 is more likely a whole number
        whole = delimiter == ";" and any(cell.lstrip("-").isdecimal() for cell in cells)
        mark = others or (COMMA if whole else POINT)
    is_usual = found[1] == mark == POINT and delimiter != ";"
    return mark, "" if is_usual else found[0]


def _signs(cells: list[str]) -> list[str]:
    """List the currency and percent signs at the top of a column."""
    return sorted({quote(sign) for sign in re.findall(SIGNS, "\n".join(islice(cells, 1000)))})
