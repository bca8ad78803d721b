"""The rows of a table that are about its other rows: totals, averages, counts and weights."""

import re
from itertools import filterfalse
from math import isclose, isnan

from bot.parsing.files.cells import DATE, EMPTY, NUMBER, TEXT, shapes
from bot.parsing.files.columns import Column
from bot.parsing.files.grid import FILLED, Box, Strip
from bot.parsing.files.words import is_about_the_rest, is_average, is_count, is_total


class Summaries:
    """Finds the rows that say or prove what they are, and judges those that might be such."""

    def __init__(self, body: Box, columns: list[Column]) -> None:
        self._body, self._columns = body, columns
        self._strips = [body.down(index) for index in body.columns[:6]]
        runs = body.runs(NUMBER)
        self._first, self._last, self._height = runs[0][0], runs[-1][-1], sum(map(len, runs))
        self._floors: dict[int, float] = {}
        self._worded = {row for strip in self._strips for row in _rows_with_a_summary_word(strip)}
        self._unlike = {row for strip in self._strips for row in self._rows_without_a_label(strip)}
        said = set(filter(self._says_so, self._worded))
        self.rows = said if len(said) < self._height else set()
        self._add_sums()
        if self._is_closing_note():
            self.rows.add(self._last)

    def may_be_one(self, row: int, column: Column) -> bool:
        """Say whether a row that holds a column's minimum may not be data."""
        label, size = self._label(row), column.size(row)
        others = self._numbers(column, self._body.rows, but={row})
        if len(others) < 2:
            return False
        if is_about_the_rest(label) or any(is_total(strip.cell(row)) for strip in self._strips):
            return len(self._worded) < self._height
        last_summary = max(self.rows, default=row)
        follows_a_summary = (
            0 < self._last - last_summary < last_summary - self._first + 2 and row > last_summary
        )
        if follows_a_summary and self._last - last_summary < 6:
            return True
        is_at_an_end = row == self._first or row > self._last - 3
        if not is_at_an_end or self._strips[0].kind(row) in NUMBER + DATE and len(self._strips) > 1:
            return False
        is_unlike = row in self._rows_without_a_label(self._strips[0])
        is_a_count = (
            bool(label) and size == len(others) > 2 and (size * 2 < min(others) or " " in label)
        )
        is_a_sum = isclose(size, sum(others)) and (abs(size) >= 100 or size % 1 != 0)
        return (
            is_unlike or is_a_count or is_a_sum or self._is_set_apart(row) or self._are_weights(row)
        )

    def _label(self, row: int) -> str:
        return next((s.cell(row) for s in self._strips if s.kind(row) in TEXT + DATE), "")

    def _numbers(self, column: Column, rows: range, but: set[int]) -> list[float]:
        top = column.strip.top
        rows = range(max(rows.start, top), min(rows.stop, top + len(column.sizes)))
        return list(filterfalse(isnan, (column.sizes[row - top] for row in rows if row not in but)))

    def _rows_without_a_label(self, strip: Strip) -> list[int]:
        """List the rows that lack the name, date or first number that most rows have."""
        usual = max(TEXT + DATE + NUMBER, key=strip.kinds.count)
        if strip.kinds.count(usual) < 0.6 * self._height:
            return []
        if usual == NUMBER:
            return strip.rows_with(TEXT) if strip is self._strips[0] else []
        unlike = strip.rows_with(EMPTY + (TEXT if usual == DATE else ""))
        return [*unlike, *range(strip.top + len(strip.kinds), self._last + 1)]

    def _says_so(self, row: int) -> bool:
        label = self._label(row)
        if is_average(label):  # no average is below all that it is made from
            return not any(column.size(row) < self._floor(column) for column in self._columns)
        counts_the_rest = self._columns[-1].size(row) == self._height - len(self._worded)
        return bool(is_total(label) or (is_count(label) and counts_the_rest))

    def _floor(self, column: Column) -> float:
        if column.index not in self._floors:
            self._floors[column.index] = min(
                self._numbers(column, self._body.rows, self._worded), default=0
            )
        return self._floors[column.index]

    def _add_sums(self) -> None:
        """Add each odd row that is the sum of all above it, or of those since the last total."""
        for column in self._columns:
            total, part, terms, done = 0.0, 0.0, 0, self._first
            closing = [self._last] if self._is_beyond_chance(column) else []
            for row in sorted({*self._worded, *self._unlike, *closing}):
                above, size = self._numbers(column, range(done, row), self.rows), column.size(row)
                total, part, terms = total + sum(above), part + sum(above), terms + len(above)
                error = 0.011 if "." in column.strip.cell(row).replace(",", ".") else 0
                adds_up = (
                    any(isclose(size, x, abs_tol=error) for x in (total, part)) and abs(size) > 0.2
                )
                if adds_up and (terms > 1 or row in self._worded):
                    self.rows.add(row)
                if row in self.rows:
                    part, terms = 0.0, 0
                done = row

    def _is_beyond_chance(self, column: Column) -> bool:
        """Say whether the last row has a word for a label, and four digits that could match."""
        digits = re.sub(r"\D", "", column.strip.cell(self._last)).strip("0")
        return len(digits) >= 4 and self._strips[0].kind(self._last) == TEXT and self._height > 3

    def _is_closing_note(self) -> bool:
        """Say whether the last row is like "Source: lab, 12": a sentence, and too few cells."""
        lengths, label = self._body.grid.lengths, self._label(self._last)
        is_short = bool(lengths) and lengths[self._last] < lengths[self._first]
        return (
            is_short
            and (":" in label or self._is_set_apart(self._last))
            and self._strips[0].kind(self._last) == TEXT
        )

    def _is_set_apart(self, row: int) -> bool:
        """Say whether a row is below the table's only empty row, and begins with no name."""
        blocks = self._body.runs(FILLED)
        is_a_phrase = re.search(r" [a-z\d]+$|:", self._label(row)) and not re.search(
            " ", self._label(self._first)
        )
        return len(blocks) == 2 and row in blocks[1] and bool(is_a_phrase)

    def _are_weights(self, row: int) -> bool:
        """Say whether a row alone adds up to 1, or is the first and adds up to 100."""
        beside = row + 1 if row == self._first else self._first
        own, other = (
            sum(filterfalse(isnan, (c.size(r) for c in self._columns))) for r in (row, beside)
        )
        is_whole = isclose(own, 1) or (own == 100 and row == self._first)
        return len(self._columns) > 1 and is_whole and other > 1.2 * own and bool(self._label(row))


def _rows_with_a_summary_word(strip: Strip) -> list[int]:
    if TEXT not in strip.kinds:
        return []
    tests = is_total, is_average, is_about_the_rest, is_count
    found = {shape for shape in set(shapes(strip.cells)) if any(test(shape[:60]) for test in tests)}
    return [row for row, shape in enumerate(shapes(strip.cells), strip.top) if shape in found]
