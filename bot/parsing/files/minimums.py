"""Stage 4: a column to its minimum. What could change that minimum is asked about."""

import re
from array import array
from collections.abc import Collection
from dataclasses import replace
from heapq import nsmallest
from itertools import filterfalse, islice, pairwise
from math import isnan, nan
from statistics import median_low

from bot.errors import Refusal
from bot.languages import N_, _
from bot.parsing.address import address
from bot.parsing.files.cells import DATE, EMPTY, GAP, NO_VALUE, NUMBER, TEXT, UNSAVED, read_cell
from bot.parsing.files.columns import OTHERS, Column, Columns
from bot.parsing.files.grid import FILLED, Box, Strip
from bot.parsing.files.summaries import Summaries
from bot.parsing.files.tables import Table
from bot.parsing.files.words import is_heading
from bot.parsing.number import as_code
from bot.parsing.questions import Answers
from bot.parsing.reading import FIRST_SHOWN, Entry, Minimum
from bot.text import Exact, quote
from engine import find_min

Ranking = list[tuple[Exact, int]]  # values with their rows, the lowest first

_UNSAVED = N_(
    "{cell} is a formula with no saved result. Open the file in a spreadsheet, and save it again."
)
_TOO_LONG = N_(
    "Row {number}, {text}, has more cells than the header has names. "
    "If a comma belongs to a name or a number, put that cell in quotes."
)


def find_minimums(
    table: Table, columns: Columns, wanted: list[Column], ranks: int, answers: Answers
) -> tuple[list[Minimum], set[int]]:
    """Find the lowest `ranks` values of some columns, and the rows that were left out."""
    body, summaries = table.body, Summaries(table.body, columns.numeric)
    overlong = _overlong_rows(table)
    left_out = summaries.rows | overlong
    wanted = [_settled(column, body, left_out, answers) for column in wanted]
    while True:
        rankings = [(c, found) for c in wanted if (found := _ranking(c, left_out, ranks))]
        doubtful = (found[0][1] for c, found in rankings if _is_in_doubt(c, found, summaries))
        if (row := next((r for r in doubtful if not _is_data(body, r, answers)), None)) is None:
            break
        left_out.add(row)
    for row in sorted(overlong)[:100]:
        _check_overlong(body, row, rankings)
    labels = _labels(columns)
    height = sum(map(len, body.runs(FILLED)))
    return [_minimum(*pair, body, labels, left_out, ranks, height) for pair in rankings], left_out


def _ranking(column: Column, left_out: Collection[int], ranks: int = 1) -> Ranking:
    """Find the lowest cells roughly, with all that tie, and then put those in order exactly."""
    sizes, top = array("d", column.sizes), column.strip.top
    for row in left_out:
        if 0 <= row - top < len(sizes):
            sizes[row - top] = nan
    if not (numbers := array("d", filterfalse(isnan, sizes))):
        return []
    limit = find_min(numbers) if ranks == 1 else nsmallest(ranks, numbers)[-1]
    rows = [row for row, size in enumerate(sizes, top) if size <= limit]
    values = {cell: column.exact(r) for cell, r in {column.strip.cell(r): r for r in rows}.items()}
    pairs = ((values[column.strip.cell(row)], row) for row in rows)
    return sorted((value, row) for value, row in pairs if value is not None)


def _settled(column: Column, body: Box, left_out: set[int], answers: Answers) -> Column:
    """Ask about each other notation that would give another minimum."""
    cells = enumerate(column.strip.cells, column.strip.top) if UNSAVED in column.strip.cells else ()
    if unsaved := [row for row, cell in cells if cell == UNSAVED and row not in left_out]:
        raise Refusal(_(_UNSAVED, cell=address(unsaved[0], column.index)))
    for change in column.doubts:
        readings = column, replace(column, notation=replace(column.notation, **change))
        lowest = [pair for reading in readings for pair in _ranking(reading, left_out)[:1]]
        if len({value for value, _row in lowest}) < 2:
            continue
        row = next(row for _value, row in lowest if column.exact(row) != readings[1].exact(row))
        text = _(
            "The minimum depends on how I read {cell} ({place}), and other cells like it.",
            cell=quote(column.strip.cell(row)),
            place=_place(body, row, column),
        )
        values = [reading.exact(row) for reading in readings]
        choices = [
            _("Leave it out") if x is None else _("It is {value}", value=as_code(x)) for x in values
        ]
        column = readings[answers.choose(text, choices, topic=tuple(change))]
    return column


def _is_in_doubt(column: Column, ranking: Ranking, summaries: Summaries) -> bool:
    tied = [row for value, row in ranking[:5] if value == ranking[0][0]]
    return all(summaries.may_be_one(row, column) for row in tied)


def _is_data(body: Box, row: int, answers: Answers) -> bool:
    text = _(
        "Row {number}, {text}, holds a minimum, but may not be data like the other rows.",
        number=row + 1,
        text=quote(" ".join(filter(None, body.row(row))), 60),
    )
    return answers.choose(text, [_("Leave it out"), _("Count it")]) == 1


def _overlong_rows(table: Table) -> set[int]:
    """Find the few rows that have a number beyond the header's end, as "Lee, Bo, 12" has."""
    body, lengths = table.body, table.body.grid.lengths
    if not table.header or body.grid.delimiter in ("", " "):
        return set()
    end = max(
        lengths[table.header[-1]],
        median_low(lengths[r] for run in body.runs(NUMBER)[:50] for r in run[:50]),
    )
    return {row for c in range(end, body.columns.stop) for row in body.down(c).rows_with(NUMBER)}


def _check_overlong(body: Box, row: int, rankings: list[tuple[Column, Ranking]]) -> None:
    """Nobody can tell which column such a row's numbers belong to, so none may be a minimum."""
    cells = body.row(row)
    numbers = [read_cell(x) for x in [*cells, *map(",".join, pairwise(cells))]]
    if any(x is not None and x < ranking[0][0] for x in numbers for _column, ranking in rankings):
        raise Refusal(_(_TOO_LONG, number=row + 1, text=quote(",".join(cells), 60)))


def _labels(columns: Columns) -> list[Strip]:
    """Choose the columns that say whose a row is: those that vary, or else a first year or id."""
    varied = [s for s in columns.labels if len({*s.cells[:1000]} - {""}) > 1 or len(s.cells) == 1]
    return varied or [column.strip for column in columns.numeric[:1] if is_heading(column.name)]


def _place(body: Box, row: int, column: Column) -> str:
    return _("item {number}", number=row + 1) if body.grid.names else address(row, column.index)


def _minimum(
    column: Column,
    ranking: Ranking,
    body: Box,
    labels: list[Strip],
    left_out: set[int],
    ranks: int,
    height: int,
) -> Minimum:
    strip = column.strip

    def entry(value: Exact, row: int) -> Entry:
        cells = [s.cell(row) for s in labels if s is not strip and s.kind(row) not in EMPTY + GAP]
        whose = [cell for cell in dict.fromkeys(cells) if not re.fullmatch(r"\S+@\S+", cell)]
        return Entry(value, _place(body, row, column), whose[:3], row in body.grid.hidden_rows)

    rows = (row for row, size in enumerate(column.sizes, strip.top) if not isnan(size))
    first = [
        column.exact(row) for row in islice((r for r in rows if r not in left_out), FIRST_SHOWN)
    ]
    count = len(strip.cells) - sum(map(isnan, column.sizes))
    count -= sum(not isnan(column.size(row)) for row in left_out)
    others = (row for row in strip.rows_with(TEXT + DATE + NO_VALUE) if row not in left_out)
    strays = [row for row in others if isnan(column.sizes[row - strip.top])]
    return Minimum(
        name=column.name,
        unit=column.unit,
        lowest=[entry(*pair) for pair in ranking[:ranks]],
        times=sum(value == ranking[0][0] for value, _row in ranking),
        count=count,
        first=[value for value in first if value is not None],
        strays=[(strip.cell(row), _place(body, row, column)) for row in strays],
        gaps=max(0, height - len(left_out) - count - len(strays) - strip.kinds.count(OTHERS)),
    )
