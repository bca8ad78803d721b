"""Stage 3: a table to named columns, each with the notation in which its numbers are written."""

import re
from array import array
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse, takewhile
from math import isnan, nan
from typing import Any

from babel.numbers import is_currency

from bot.languages import _
from bot.parsing.files.cells import (
    DATE,
    DEBITS,
    NO_VALUE,
    NUMBER,
    TEXT,
    number_in_stray,
    read_cell,
    shapes,
    split_unit,
)
from bot.parsing.files.grid import Box, Strip
from bot.parsing.files.header import column_names
from bot.parsing.files.tables import Table
from bot.parsing.files.words import is_about_the_rest, is_heading, is_unit, names_units
from bot.parsing.number import COMMA, POINT, SIGNS, decimal_mark, writes_decimal_commas
from bot.parsing.questions import Answers
from bot.text import Exact

OTHERS = "o"  # the kind of a cell that is in another unit
_BATCH = 200
_GROUP_MARK = {  # between a first group of digits that is not 0, and exactly three more
    mark: re.compile(rf"[{group}](?<=\d.)(?<!\b0.)(?<!\d{{4}}.)(?=\d{{3}}(?![\deE]))")
    for mark, group in [(POINT, COMMA), (COMMA, POINT)]
}
_EITHER_WAY = re.compile(r"(?m)^[^\d\n.,]*[1-9]\d{0,2}([.,])\d{3}[^\d\n.,]*$")  # 1,234 or 1.234
_LIKE_A_CODE = re.compile(r"(?m)^-99(9{1,3}([.,](0+|9+))?|[.,]9+)$")  # -999 or -99.9


@dataclass(frozen=True)
class Column:
    """A column of numbers. Each of its `doubts` is a change of notation that may be meant."""

    name: str
    index: int
    strip: Strip
    unit: str
    missing: frozenset[float]  # codes such as -999
    mark: str = POINT
    minus: str = DEBITS
    takes_strays: bool = False  # whether "<0.5" is 0.5
    doubts: list[dict[str, Any]] = field(default_factory=list)

    def exact(self, row: int) -> Exact | None:
        """Read one cell."""
        cell, kind = self.strip.cell(row), self.strip.kind(row)
        if kind != NUMBER:
            is_taken = self.takes_strays and kind in TEXT + NO_VALUE
            return number_in_stray(cell, self.mark) if is_taken else None
        value = read_cell(split_unit(cell)[0] if self.unit else cell, self.mark, self.minus)
        return None if value is None or float(value) in self.missing else value

    @cached_property
    def sizes(self) -> "array[float]":
        """Give every cell roughly, or NaN. A million exact numbers would take too much room."""
        sizes = array("d")
        for start in range(0, len(self.strip.cells), _BATCH):
            part = slice(start, start + _BATCH)
            try:
                sizes.extend(self._plain_sizes(self.strip.cells[part], self.strip.kinds[part]))
            except ValueError:
                values = map(self.exact, self.strip.rows[part])
                sizes.extend(nan if value is None else float(value) for value in values)
        return sizes

    def _plain_sizes(self, cells: list[str], kinds: str) -> list[float]:
        """Read many cells at once. Raise ValueError if one is not plain enough for float()."""
        if kinds.strip(NUMBER):
            other = "?" if self.takes_strays and re.search(f"[{TEXT}{NO_VALUE}]", kinds) else "NaN"
            cells = [x if kind == NUMBER else other for x, kind in zip(cells, kinds, strict=True)]
        text = _GROUP_MARK[self.mark].sub("", "\n".join(cells))
        sizes = list(map(float, text.replace(self.unit, "").replace(COMMA, POINT).split("\n")))
        return [nan if size in self.missing else size for size in sizes] if self.missing else sizes

    def size(self, row: int) -> float:
        """Give the cell in any row roughly, or NaN."""
        return self.sizes[row - self.strip.top] if row in self.strip.rows else nan

    def numbers(self, rows: range, but: Collection[int] = ()) -> "array[float]":
        """Give the sizes of the numbers in some rows."""
        start = max(rows.start, self.strip.top)
        sizes = self.sizes[start - self.strip.top : max(rows.stop - self.strip.top, 0)]
        for row in but:
            if 0 <= row - start < len(sizes):
                sizes[row - start] = nan
        return array("d", filterfalse(isnan, sizes))


@dataclass
class Columns:
    """What a table's columns turned out to be."""

    numeric: list[Column] = field(default_factory=list)
    labels: list[Strip] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # all but those of plain words or dates
    mixed: list[tuple[str, str]] = field(default_factory=list)  # two cells of unlike units


def read_columns(table: Table, missing: frozenset[float], answers: Answers) -> Columns:
    """Read each column that has one unit, and fewer than two different words to a number."""
    strips, found = {index: table.body.down(index) for index in table.body.columns}, Columns()
    if not table.size:
        return found
    names = column_names(table.body, table.header, strips, answers)
    named = {
        i: name for i, name in zip(strips, names, strict=True) if name or strips[i].kinds.strip()
    }
    texts = {i: "\n".join(strips[i].of_kind(NUMBER)) for i in named if _is_numeric(strips[i])}
    shown = {index: decimal_mark(text) for index, text in texts.items()}
    nearby, plain_rows = set(filter(None, shown.values())), _without_weights(table.body)
    for index, name in named.items():
        strip = strips[index]
        if not name and len(texts if table.body.grid.names else named) > 1:
            name = _("column {number}", number=index + 1)
        if index not in texts:
            found.labels.append(strip)
            if _looks_numeric(strip) and not is_heading(name):
                sample = strip.of_kind(NUMBER + TEXT + NO_VALUE)[:1]
                found.unread.append(": ".join(filter(None, [name, *sample])))
            continue
        (unit, cell), *others = _units(plain_rows.down(index).of_kind(NUMBER)).items()
        if others:
            found.unread.append(name or cell)
            found.mixed.append((cell, others[0][1]))
            continue
        marks = shown[index] or _marks(texts[index], nearby, table.body.grid.delimiter)
        found.numeric.append(
            _in_notation(Column(name, index, strip, unit, missing), texts[index], marks)
        )
    for index in named.keys() - texts.keys():
        if _holds_units(strips[index], named[index]):
            found.numeric = _split_by_unit(found.numeric, index, strips[index])
    return found


def _is_numeric(strip: Strip) -> bool:
    return NUMBER in strip.kinds and 2 * strip.kinds.count(NUMBER) > len(
        {*strip.of_kind(TEXT + DATE)}
    )


def _looks_numeric(strip: Strip) -> bool:
    """Say whether a column has a number, or no words, or mostly as many digits as letters."""
    texts = strip.of_kind(TEXT + DATE)[:100]
    if NUMBER in strip.kinds or not texts:
        return True
    if DATE in strip.kinds:
        return all(re.fullmatch(r"\d+/\d+", text) for text in texts)  # perhaps marks out of ten
    digits = sum(sum(map(str.isdigit, x)) >= max(1, sum(map(str.isalpha, x))) for x in texts)
    return 2 * digits >= len(texts)


def _without_weights(body: Box) -> Box:
    """A first or last row such as "Weight, 30%" says nothing about the unit of the others."""
    top, bottom = (bool(is_about_the_rest(body.row(body.rows[i])[0])) for i in (0, -1))
    return replace(body, rows=body.rows[top : len(body.rows) - bottom])


def _units(cells: list[str]) -> dict[str, str]:
    """Find a column's units, each with a cell. A bare number shares any unit but a percentage."""
    has_more_than_digits = "".join(cells).encode().translate(None, b"0123456789-+.,eE")
    cells = [cell for cell in cells if cell.strip("0.,")] if has_more_than_digits else []
    units: dict[str, str] = {}
    for cell in dict(zip(shapes(cells), cells, strict=True)).values():
        sign = re.search(SIGNS, cell)
        unit = split_unit(cell)[1] or (sign[0] if sign else "")
        units.setdefault(unit.removesuffix("s") if len(unit) > 3 else unit, cell)
    if len(units) > 1 and "%" not in units:
        units.pop("", None)
    return units or {"": ""}


def _marks(text: str, nearby: set[str], delimiter: str) -> str:
    """Give the one or two decimal marks that a column may have, when its own cells show none."""
    found = _EITHER_WAY.search(text) if POINT in text or COMMA in text else None
    if not found:
        return POINT
    if len(nearby) == 1:
        return next(iter(nearby))
    if len(_EITHER_WAY.findall(text[:5000])) >= 10 and re.search(r"(?m)^-?[1-9]\d\d$", text):
        return COMMA if found[1] == POINT else POINT  # decimals would not all have three places
    is_from_a_program = found[1] == POINT and not delimiter  # as in JSON
    may_have_commas = delimiter == ";" or writes_decimal_commas() or bool(nearby) or "€" in text
    return POINT + COMMA if may_have_commas and not is_from_a_program else POINT


def _in_notation(column: Column, text: str, marks: str) -> Column:
    doubts: list[dict[str, Any]] = [{"mark": mark} for mark in marks[1:]]
    if "CR" in text.upper() and "DR" not in text.upper():  # on a bill, a credit is negative
        doubts.append({"minus": "(?i)CR"})
    if "-99" in text and (code := _LIKE_A_CODE.search(text)):
        doubts.append({"missing": column.missing | {float(code[0].replace(COMMA, POINT))}})
    if any(number_in_stray(cell) is not None for cell in column.strip.of_kind(TEXT + NO_VALUE)):
        doubts.append({"takes_strays": True})
    has_falls = "▼" in text or "▽" in text  # then ▲ is a rise, and not a minus as in Japan
    return replace(column, mark=marks[0], minus="[▼▽]" if has_falls else DEBITS, doubts=doubts)


def _holds_units(strip: Strip, name: str) -> bool:
    units = set(strip.of_kind(TEXT))
    if not 1 < len(units) <= 200:
        return False
    are_sizes = all(len(unit) == 1 and unit.isupper() for unit in units)  # S, M and L
    are_known = all(is_unit(unit) or is_currency(unit) for unit in units)
    return bool(names_units(name)) or (are_known and not are_sizes)


def _split_by_unit(columns: list[Column], index: int, units: Strip) -> list[Column]:
    """Beside a column of currencies or units, make a column of the amounts in each of them."""
    amounts = {column.index for column in columns if not is_heading(column.name)}
    sides = range(index - 1, -1, -1), range(index + 1, max(amounts, default=0) + 1)
    beside = {i for side in sides for i in takewhile(amounts.__contains__, side)} or amounts
    parts = [column for column in columns if column.index not in beside]
    for column in (column for column in columns if column.index in beside):
        all_others = bytearray(OTHERS * len(column.strip.kinds), "ascii")
        kinds_by_unit = defaultdict[str, bytearray](all_others.copy)
        for at, row in enumerate(column.strip.rows):
            kinds_by_unit[units.cell(row)][at] = ord(column.strip.kinds[at])
        for unit, kinds in kinds_by_unit.items():
            name = f"{column.name} ({unit})" if unit else column.name
            strip = replace(column.strip, kinds=kinds.decode())
            parts += [replace(column, name=name, strip=strip)] if NUMBER in strip.kinds else []
    return sorted(parts, key=lambda column: column.index)
