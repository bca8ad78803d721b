"""Stage 3: a table to named columns, each with the notation in which its numbers are written."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, pairwise, takewhile
from math import nan
from typing import Any

from bot.languages import _
from bot.parsing.address import address
from bot.parsing.files.cells import (
    DATE,
    DEBITS,
    EMPTY,
    NO_VALUE,
    NUMBER,
    TEXT,
    read_cell,
    shapes,
    split_unit,
)
from bot.parsing.files.grid import Strip
from bot.parsing.files.tables import Table
from bot.parsing.files.words import is_heading, is_unit, names_units
from bot.parsing.number import COMMA, POINT, SIGNS, decimal_mark, writes_decimal_commas
from bot.parsing.questions import Answers
from bot.text import Exact, quote

_EITHER_WAY = re.compile(r"(?m)^[^\d\n.,]*[1-9]\d{0,2}([.,])\d{3}[^\d\n.,]*$")  # 1,234 or 1.234
_IN_A_STRAY = re.compile(
    r"(?i)(?:[<≤~≈=\s]|about|approx\.?|ca?\.)*+([-−$€£]{0,2}\d[\d.,]*+)(?![-/:])"
)
OTHERS = "o"  # the kind of a cell that is in another unit


@dataclass(frozen=True)
class Notation:
    """How a column's cells are read."""

    mark: str = POINT
    minus: str = DEBITS
    missing: frozenset[float] = frozenset()  # codes such as -999
    takes_strays: bool = False  # whether "<0.5" is 0.5


@dataclass(frozen=True)
class Column:
    """A column of numbers. Each of its `doubts` is a change of notation that may be meant."""

    name: str
    index: int
    strip: Strip
    unit: str
    notation: Notation
    doubts: list[dict[str, Any]] = field(default_factory=list)

    def exact(self, row: int) -> Exact | None:
        """Read one cell."""
        cell, notation = self.strip.cell(row), self.notation
        if self.strip.kind(row) != NUMBER:
            found = _IN_A_STRAY.match(cell) if notation.takes_strays else None
            return read_cell(found[1].rstrip(".,"), notation.mark) if found else None
        value = read_cell(cell, notation.mark, notation.minus)
        value = read_cell(split_unit(cell)[0], notation.mark) if value is None else value
        return None if value is None or float(value) in notation.missing else value

    @cached_property
    def sizes(self) -> "array[float]":
        """Give every cell roughly, or NaN. A million exact numbers would take too much room."""
        sizes, signs, missing = array("d"), f"$€£% {self.unit}", self.notation.missing
        has_commas, has_values = self.notation.mark == COMMA, NUMBER + TEXT + NO_VALUE
        for cell, kind in zip(self.strip.cells, self.strip.kinds, strict=True):
            try:  # most cells are plain enough for float()
                plain = cell.replace(POINT, "?").replace(COMMA, POINT) if has_commas else cell
                size = float(plain.strip(signs) if kind == NUMBER else "?")
            except ValueError:
                value = self.exact(self.strip.top + len(sizes)) if kind in has_values else None
                size = nan if value is None else float(value)
            sizes.append(nan if size in missing else size)
        return sizes

    def size(self, row: int) -> float:
        """Give the cell in any row roughly, or NaN."""
        return self.sizes[row - self.strip.top] if self.strip.kind(row) == NUMBER else nan


@dataclass
class Columns:
    """What a table's columns turned out to be."""

    numeric: list[Column] = field(default_factory=list)
    labels: list[Strip] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # all but those that are plainly words or dates


def read_columns(table: Table, missing: frozenset[float], answers: Answers) -> Columns:
    """Read each column in which there are fewer than two different words to a number."""
    strips = {index: table.body.down(index) for index in table.body.columns}
    names = _names(table, strips, answers)
    strips = {
        index: strip for index, strip in strips.items() if strip.kinds.strip() or names[index]
    }
    texts = {
        i: "\n".join(_of_kind(strip, NUMBER)) for i, strip in strips.items() if _is_numeric(strip)
    }
    shown = {index: decimal_mark(text) for index, text in texts.items()}
    marks_nearby, found = set(filter(None, shown.values())), Columns()
    for index, strip in strips.items():
        name = names[index] or (_("column {number}", number=index + 1) if len(strips) > 1 else "")
        units = _units(strip) if index in texts else {}
        if len(units) == 1:
            marks = [shown[index] or POINT]
            if not shown[index]:
                marks = _marks(texts[index], marks_nearby, table.body.grid.delimiter)
            column = Column(
                name, index, strip, next(iter(units)), Notation(marks[0], missing=missing)
            )
            found.numeric.append(_with_doubts(column, texts[index], marks))
            continue
        found.labels += [] if units else [strip]
        if units or _looks_numeric(strip):
            samples = ", ".join(
                [*units.values()][:2] or [*_of_kind(strip, NUMBER + TEXT + NO_VALUE)][:1]
            )
            found.unread.append(": ".join(filter(None, [name, samples])))
    for index in [index for index in strips if index not in texts]:
        _split_by_unit(found, index, strips[index], names[index])
    return found


def _of_kind(strip: Strip, kinds: str) -> Iterator[str]:
    return compress(strip.cells, map(kinds.__contains__, strip.kinds))


def _is_numeric(strip: Strip) -> bool:
    numbers = strip.kinds.count(NUMBER)
    return numbers > 0 and 2 * numbers > len(set(_of_kind(strip, TEXT + DATE)))


def _looks_numeric(strip: Strip) -> bool:
    """Say whether a column has a number, or no words, or cells with as many digits as letters."""
    texts = list(_of_kind(strip, TEXT + DATE))[:100]
    if NUMBER in strip.kinds or not texts:
        return True
    if DATE in strip.kinds:
        return all(re.fullmatch(r"\d+/\d+", text) for text in texts)  # perhaps fractions
    digits = [x for x in texts if sum(map(str.isdigit, x)) > sum(map(str.isalpha, x)) - 1 > -2]
    return len(digits) * 2 >= len(texts)


def _names(table: Table, strips: dict[int, Strip], answers: Answers) -> dict[int, str]:
    """Take the header's last row if it tells every column apart, and else join it downwards."""
    body, rows = table.body, [table.body.row(row) for row in table.header]
    numeric = [i for i, strip in enumerate(strips.values()) if NUMBER in strip.kinds]
    if rows and len({rows[-1][i] for i in numeric} - {""}) == len(numeric):
        rows = rows[-1:]
    for upper, lower in pairwise(rows):  # a group's name stands over its first column
        for i in range(1, len(upper)):
            is_in_group = lower[i] and lower[i - 1] and lower.count(lower[i]) > 1
            upper[i] = upper[i] or (upper[i - 1] if is_in_group else "")
    names = [" ".join(" ".join(cells)[:200].split()) for cells in zip(*rows, strict=True)]
    if names and body.grid.delimiter:
        names = _fit_short_header(table, names, strips, answers)
    names = names or [body.grid.names.get(index, "")[:200].strip() for index in strips]
    return dict.fromkeys(body.columns, "") | dict(zip(strips, names, strict=False))


def _fit_short_header(
    table: Table, names: list[str], strips: dict[int, Strip], answers: Answers
) -> list[str]:
    """Where rows have more cells than names, the first may have no name, or 1,5 may be cut in two."""
    grid, filled = table.body.grid, [*strips.values()]
    extra = len(list(takewhile(lambda name: not name, reversed(names))))
    height = sum(map(len, table.body.runs(NUMBER)))
    if not extra or len(filled[-1].kinds.replace(EMPTY, "")) * 2 <= height:
        return names
    row = table.body.runs(NUMBER)[0].start
    pairs = _halves(strips, extra) if grid.delimiter == COMMA else []
    may_shift = extra == 1 and bool(names[0]) and grid.lengths[table.header[-1]] < grid.lengths[row]
    first, last = filled[0], filled[-1]
    counts_rows = first.cells[:3] in (
        ["0", "1", "2"][: len(first.cells)],
        ["1", "2", "3"][: len(first.cells)],
    )
    if not pairs:
        if not may_shift or is_heading(names[0]):
            return names
        if counts_rows or first.kind(row) != NUMBER == last.kind(row):
            return ["", *names]
        if first.kind(row) == NUMBER != last.kind(row) and filled[1].kind(row) == NUMBER:
            return names
    start = table.body.columns.start
    choices = {_("{name} is at {cell}", name=names[0][:30] or "…", cell=address(row, start)): names}
    if may_shift:
        choices[_("{name} is at {cell}", name=names[0][:30], cell=address(row, start + 1))] = [
            "",
            *names,
        ]
    for left, right in pairs[-1:]:
        choices[
            _(
                "{cell} is one number",
                cell=f"{strips[left].cell(row)},{strips[right].cell(row)}"[:30],
            )
        ] = names
    text = _(
        "Row {number}, {text}, has more cells than the header has names. How should I read it?",
        number=row + 1,
        text=quote(", ".join(table.body.row(row)), 80),
    )
    chosen = answers.choose(text, list(choices))
    for left, right in pairs if chosen == len(choices) - 1 else ():
        whole, part = strips[left], strips.pop(right)
        whole.cells = [
            f"{x},{part.cell(r):0<4}" if x else x for r, x in enumerate(whole.cells, whole.top)
        ]
    return list(choices.values())[chosen]


def _halves(strips: dict[int, Strip], count: int) -> list[tuple[int, int]]:
    """Pair off the last columns of numbers, if they could be the two halves of decimals."""
    numeric = [index for index, strip in strips.items() if NUMBER in strip.kinds][-2 * count :]
    pairs = list(zip(numeric[::2], numeric[1::2], strict=False))

    def are_halves(left: int, right: int) -> bool:
        wholes, parts = ("\n".join(strips[index].cells[:300]) for index in (left, right))
        return right == left + 1 and bool(
            re.fullmatch(r"[-\d\n]+ (\d{0,2}\n)*", f"{wholes} {parts}\n")
        )

    return pairs if len(pairs) == count and all(are_halves(*pair) for pair in pairs) else []


def _units(strip: Strip) -> dict[str, str]:
    """Find a column's units, each with a cell. A bare number shares any unit but a percentage."""
    cells = [cell for cell in _of_kind(strip, NUMBER) if cell.strip("0.,")]
    units: dict[str, str] = {}
    for cell in dict(zip(shapes(cells), cells, strict=True)).values():
        sign = re.search(SIGNS, cell)
        unit = split_unit(cell)[1] or (sign[0] if sign else "")
        units.setdefault(unit.removesuffix("s") if len(unit) > 3 else unit, cell)
    if len(units) > 1 and "%" not in units:
        units.pop("", None)
    return units or {"": ""}


def _marks(text: str, nearby: set[str], delimiter: str) -> list[str]:
    """List the decimal marks that a column may have, when its own cells do not show one."""
    found = _EITHER_WAY.search(text) if POINT in text or COMMA in text else None
    if not found:
        return [POINT]
    if len(nearby) == 1:
        return [*nearby]
    if len(_EITHER_WAY.findall(text[:5000])) >= 10 and re.search(r"(?m)^-?[1-9]\d\d$", text):
        return [COMMA if found[1] == POINT else POINT]  # decimals would not all have three places
    is_plain_csv = found[1] == POINT and delimiter in (COMMA, "")
    may_have_commas = delimiter == ";" or writes_decimal_commas() or bool(nearby) or "€" in text
    return [POINT, COMMA] if may_have_commas and not is_plain_csv else [POINT]


def _with_doubts(column: Column, text: str, marks: list[str]) -> Column:
    notation, doubts = column.notation, column.doubts
    doubts += [{"mark": mark} for mark in marks[1:]]
    if re.search("[▼▽]", text):  # then ▲ is a rise, and not a minus as in Japan
        notation = replace(notation, minus="[▼▽]")
    if "CR" in text.upper() and "DR" not in text.upper():  # on a bill, a credit is negative
        doubts.append({"minus": "CR"})
    if "-99" in text and (code := re.search(r"(?m)^-99(9+([.,](0+|9+))?|[.,]9+)$", text)):
        doubts.append({"missing": notation.missing | {float(code[0].replace(COMMA, POINT))}})
    if any(map(_IN_A_STRAY.match, _of_kind(column.strip, TEXT + NO_VALUE))):
        doubts.append({"takes_strays": True})
    return replace(column, notation=notation)


def _split_by_unit(found: Columns, index: int, strip: Strip, name: str) -> None:
    """Beside a column of currencies or units, give the amounts one column for each of them."""
    units = dict.fromkeys(_of_kind(strip, TEXT))
    are_units = names_units(name) or all(is_unit(x) and x not in "SMLWVGH" for x in units)
    if not are_units or not 1 < len(units) <= 200:
        return
    amounts = {column.index for column in found.numeric if not is_heading(column.name)}
    sides = range(index - 1, -1, -1), range(index + 1, max(amounts, default=0) + 1)
    beside = {i for side in sides for i in takewhile(amounts.__contains__, side)} or amounts

    def part(column: Column, unit: str) -> Column:
        own = enumerate(column.strip.kinds, column.strip.top)
        kinds = "".join(kind if strip.cell(row) == unit else OTHERS for row, kind in own)
        name = f"{column.name} ({unit})" if unit else column.name
        return replace(column, name=name, strip=replace(column.strip, kinds=kinds))

    every = dict.fromkeys([*strip.cells, ""])
    parts = ([part(c, unit) for unit in every] if c.index in beside else [c] for c in found.numeric)
    found.numeric = [column for some in parts for column in some if NUMBER in column.strip.kinds]
