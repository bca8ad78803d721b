"""Stage 2: a grid to tables, each with its header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.languages import _
from bot.parsing.files.cells import DATE, EMPTY, NO_VALUE, NUMBER, TEXT
from bot.parsing.files.grid import FILLED, Box
from bot.parsing.files.words import is_heading, is_unit
from bot.parsing.questions import Answers
from bot.text import quote

_is_year_or_day = re.compile(r"(1[89]|20)\d\d|\d\d?/\d\d?").fullmatch


@dataclass(frozen=True)
class Table:
    """Rows of data, and the rows that name their columns."""

    header: list[int]
    body: Box


def find_tables(box: Box, answers: Answers) -> list[Table]:
    """Find every table that has a number. Details such as "Version, 2" count only alone."""
    if box.grid.names:
        return [Table([], box)]
    _retype_numbers_that_are_names(box, answers)
    tables = [_table(part, runs) for part in _cut(box) if (runs := part.runs(NUMBER))]
    proper = [table for table in tables if not _is_details(table)]
    return proper or tables


def _places(kinds: str, wanted: str) -> list[int]:
    return [index for index, kind in enumerate(kinds) if kind in wanted]


def _lead(box: Box, row: int) -> int:
    """Find the place of a row's first cell."""
    return len(box.columns) - len(box.across(row).lstrip())


def _is_details(table: Table) -> bool:
    body = table.body
    numbers = sum(body.down(column).kinds.count(NUMBER) for column in body.columns)
    is_labelled_pairs = len(body.columns) == 2 and NUMBER not in body.down(body.columns[0]).kinds
    return numbers == 1 or (not table.header and (is_labelled_pairs or len(body.rows) == 1))


def _retype_numbers_that_are_names(box: Box, answers: Answers) -> None:
    runs = box.runs(NUMBER)
    rows = [row for run in runs[:1000] for row in run[:3]]
    starts = {run.start for run in runs[:1000]}
    for row, below in pairwise(rows):
        may_be_header = row in starts or is_heading(box.row(row)[0])
        if may_be_header and _are_names(box, row, below, row == rows[0], answers):
            for place in _places(box.across(row), NUMBER):
                strip = box.grid.strips[box.columns[place]]
                at = row - strip.top
                strip.kinds = strip.kinds[:at] + TEXT + strip.kinds[at + 1 :]


def _are_names(box: Box, row: int, below: int, is_first: bool, answers: Answers) -> bool:
    """Years, or a count such as 0, 1, 2, may name the numbers below them."""
    cells, cells_below, at = box.row(row), box.row(below), _places(box.across(row), NUMBER)
    names, under = [cells[i] for i in at], [cells_below[i] for i in at]
    lead = _lead(box, below)
    are_years = all(map(_is_year_or_day, names))
    counts = [[str(first + i) for i in range(len(at))] for first in (0, 1)]
    is_count = is_first and names in counts and (len(at) > 2 or not cells[lead])
    if not are_years and not is_count:
        return False
    if lead not in at and is_heading(cells[lead]):
        return True
    above = _header(box, range(box.rows.start, row)[-3:], row)
    is_named = bool(above) and all(box.row(above[-1])[i] for i in at) and bool(cells[lead])
    if is_named or all(map(_is_year_or_day, under)):
        return False
    if not cells[lead] or (
        are_years and len(at) > 1 and sorted(set(names)) in (names, names[::-1])
    ):
        return True
    are_like_the_rest = all(x.isdecimal() and len(x) == len(names[0]) for x in under)
    if not is_first or (are_years and are_like_the_rest) or (lead in at and names != counts[0]):
        return False
    if all("." in cell for cell in under):
        return True
    text = _(
        "Is row {number}, {text}, a header or data?", number=row + 1, text=quote(" ".join(cells))
    )
    return answers.choose(text, [_("A header"), _("Data")]) == 0


def _cut(box: Box) -> Iterator[Box]:
    box = box.trimmed()
    if cuts := list(_empty_columns(box)):
        parts = _side_by_side(box, cuts)
    elif cuts := list(_new_headers(box)):
        edges = pairwise([box.rows.start, *cuts, box.rows.stop])
        parts = [replace(box, rows=range(*edge)) for edge in edges]
    elif cuts := _side_table(box):
        parts = _side_by_side(box, cuts)
    else:
        yield box
        return
    for part in parts:
        yield from _cut(part)


def _side_by_side(box: Box, cuts: list[int]) -> list[Box]:
    edges = pairwise([box.columns.start, *cuts, box.columns.stop])
    return [replace(box, columns=range(*edge)) for edge in edges]


def _empty_columns(box: Box) -> Iterator[int]:
    """An empty column ends a table, unless the numbers go on beyond it in the very same rows."""
    left, is_after_gap = None, False
    for column in box.columns:
        strip = box.down(column)
        ends = strip.top + strip.kinds.find(NUMBER), strip.top + strip.kinds.rfind(NUMBER)
        numbers = ends if NUMBER in strip.kinds else None
        if is_filled := bool(strip.kinds.strip()):
            if is_after_gap and left and numbers != left:
                left = None
                yield column
            left = numbers or left
        is_after_gap = not is_filled


def _new_headers(box: Box) -> Iterator[int]:
    """New names over numbers start a table: after a break, under a heading, or over new columns."""
    runs, top = box.runs(NUMBER), box.rows.start
    names = [box.row(row) for run in runs[:1] for row in _header(box, range(top, run[0]), run[0])]
    for above, below in pairwise(runs):
        between, kinds, was = (
            range(above.stop, below[0]),
            box.across(below[0]),
            box.across(above[-1]),
        )
        header, at = _header(box, between, below[0]), _places(kinds, NUMBER)
        if not header:
            if above == runs[0] and not names[1:] and _ends_details(box, above, below):
                yield above.stop
            continue
        cells, header_kinds = box.row(header[-1]), box.across(header[-1])
        different = {cells[i] for i in at if header_kinds[i] in TEXT + DATE}
        if cells in names or len(different) * 2 < len(at):
            continue
        breaks = [row for row in between if row < header[0] and _is_break(box, row, below[0])]
        has_new_columns = any(
            was[i] == TEXT or was[i] == box.across(top)[i] == EMPTY for i in at[-9:] + at[:1]
        )
        if breaks or has_new_columns or is_heading(cells[_lead(box, below[0])]):
            top, names = breaks[0] if breaks else header[0], [cells]
            yield top


def _ends_details(box: Box, above: range, below: range) -> bool:
    """Say whether a word began each of a few rows, and dates or numbers begin those that follow."""
    firsts = replace(box, rows=range(box.rows.start, above.stop)).down(box.columns[0]).kinds
    return set(firsts) == {TEXT} and len(above) < 3 and box.across(below[0])[0] in NUMBER + DATE


def _side_table(box: Box) -> list[int]:
    """Columns whose names stand level with their neighbour's numbers are a table of their own."""
    first = next((run.start for run in box.runs(NUMBER)), box.rows.stop)
    strips = map(box.down, box.columns)
    tops = [strip.top + len(strip.kinds) - len(strip.kinds.lstrip()) for strip in strips]
    for place, (left, top) in enumerate(pairwise(tops), 1):
        if left < first <= top:
            names, below = box.across(top)[place:], box.across(top + 1)[place:]
            if NUMBER not in names and (TEXT, NUMBER) in zip(names, below, strict=True):
                return [box.columns[place]]
    return []


def _is_break(box: Box, row: int, first: int) -> bool:
    """Say whether a row is empty, or a title: a lone cell no further right than the data's first."""
    filled = _places(box.across(row), FILLED)
    is_lone = len(filled) == 1 < len(box.across(first).strip())
    return not filled or (is_lone and filled[0] <= _lead(box, first))


def _header(box: Box, rows: range, first: int) -> list[int]:
    """Find the block of text above the numbers of row `first`. "Al, Absent" is no part of it."""
    at, lead = _places(box.across(first), NUMBER), _lead(box, first)
    block: list[int] = []
    has_names = False
    for row in reversed(rows):
        kinds = box.across(row)
        if _is_break(box, row, first):
            if has_names:
                break
            block = []
            continue
        names = TEXT + DATE + (NO_VALUE if is_heading(box.row(row)[lead]) else "")
        has_names = has_names or any(kinds[i] in names for i in at)
        block.append(row)
    header: list[int] = []
    named: set[int] = set()
    for row in reversed(block) if has_names else ():
        kinds = box.across(row)
        adds_names = not named.issuperset(_places(kinds, TEXT + DATE))
        begins_as_data = kinds[lead] not in (EMPTY, TEXT) or kinds[lead] == box.across(first)[lead]
        if header and begins_as_data and not adds_names and not is_heading(box.row(row)[lead]):
            break
        header.append(row)
        named.update(_places(kinds, FILLED))
    return header


def _table(box: Box, runs: list[range]) -> Table:
    first, blocks = runs[0].start, box.runs(FILLED)
    header = _header(box, range(box.rows.start, first), first)
    top = header[-1] + 1 if header else first
    while not header and top > box.rows.start and not _is_break(box, top - 1, first):
        top -= 1
    bottom = next(block.stop for block in blocks if runs[-1].start in block)
    at = _places(box.across(first), NUMBER)

    def is_units(row: int) -> bool:
        cells = box.row(row)
        names = [cells[i] for i in at if cells[i]]
        return len(names) <= 2 * len(list(filter(is_unit, names)))

    columns = replace(box, rows=range(header[0] if header else top, bottom)).trimmed().columns
    header = [row for row in header if not is_units(row)] or header[-1:]
    return Table(header, Box(box.grid, range(top, bottom), columns))
