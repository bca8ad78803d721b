"""A table's cells to numbers, a column at a time. Whatever is left out is noted."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field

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
    has_names: bool = False
    notes: list[str] = field(default_factory=list)  # as Markdown


def read_columns(table: Table, delimiter: str) -> Reading:
    """Read each numeric column. The table's cells are used up."""
    reading = Reading([], table.row_word, has_names=any(table.names))
    texts = list(map(_pack, table.columns))
    marks = list(map(_mark_shown, texts))
    words, empty, room = [], [], MOST_NUMBERS
    for index, text in enumerate(texts):
        name = quote(table.names[index], 60) if table.names[index] else ""
        label = name or (f"column {index + 1}" if len(texts) > 1 else "the list")
        shown = marks[index]
        mark, guess = (shown, "") if shown else _guess_mark(text, delimiter, marks)
        cells = text.split("\n")
        column, stray = _read_column(cells, table.row_numbers, mark, room)
        if stray is None and column.values:
            column.name = label if name or len(texts) > 1 else ""
            reading.columns.append(column)
            reading.notes += _assumptions(label, text, mark, guess)
            room -= len(column.values)
        elif stray is None:
            empty += [name] if name else []
        elif column.values or any(map(is_number, cells[stray : stray + 1000])):
            reading.notes.append(
                f"Left out {label}: {table.row_word} {table.row_numbers[stray]:,} has "
                f"{quote(cells[stray])}, which is not a number."
            )
        elif re.search(r"\d", cells[stray]):  # someone may have expected a minimum of "12 kg"
            words.append(f"{label} ({quote(cells[stray], 20)})")
        else:
            words.append(label)
    if words:
        reading.notes.append(f"Not numbers: {', '.join(words)}.")
    if empty:
        reading.notes.append(f"Empty: {', '.join(empty)}.")
    if gaps := sum(column.gaps for column in reading.columns):
        reading.notes.append(f"Skipped {count(gaps, 'gap')}.")
    reading.notes += table.notes
    return reading


def _pack(cells: list[str]) -> str:
    """Turn a column into one text, a cell to a line. That takes a tenth of the memory."""
    text = "\n".join([cell.replace("\n", " ") for cell in cells])
    cells.clear()
    return text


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


def _mark_shown(text: str) -> str | None:
    """Find a column's decimal mark. A column of dates or words is no evidence."""
    cells = (line[0] for line in re.finditer(r".+", text))
    first = next((cell for cell in cells if not is_gap(cell)), "")
    return decimal_mark(text) if is_number(first) else None


def _guess_mark(text: str, delimiter: str, marks: list[str | None]) -> tuple[str, str]:
    """Settle a column that does not show its decimal mark. Also return a cell to own up to."""
    # Commas separate cells only where points are decimal.
    found = None if delimiter == COMMA else _EITHER_WAY.search(text)
    if not found:
        return POINT, ""
    others = COMMA if COMMA in marks else POINT if POINT in marks else None
    has_whole_numbers = re.search(r"(?m)^-?\d+$", text)
    if delimiter != ";":
        mark = others or POINT
    elif found[1] == POINT:  # beside 950, 1.200 is more likely a whole number too
        mark = others or (COMMA if has_whole_numbers else POINT)
    else:  # decimals that are written without padding do not have three places ten times running
        mark = POINT if has_whole_numbers and text.count(COMMA) >= 10 else COMMA
    is_usual = mark == POINT and delimiter != ";"
    return mark, "" if is_usual else found[0]


def _assumptions(label: str, text: str, mark: str, guess: str) -> list[str]:
    notes = []
    if guess:
        notes.append(f"In {label}, I read {quote(guess)} as {number(read_cell(guess, mark) or 0)}.")
    if len(signs := sorted(set(re.findall(SIGNS, text[:10_000])))) > 1:
        notes.append(f"In {label}, {listed(list(map(quote, signs)))} are compared as written.")
    return notes
