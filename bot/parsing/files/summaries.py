"""The rows of a table that are about its other rows: totals, averages, counts and weights."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from math import dist, isclose, isnan, sqrt

from bot.parsing.files.cells import DATE, EMPTY, NUMBER, TEXT, shapes
from bot.parsing.files.grid import FILLED, Box, Strip
from bot.parsing.files.notation import Column
from bot.parsing.files.words import is_about_the_rest, is_average, is_count, is_heading, is_total


class Summaries:
    """`rows` say or prove what they are. Others are only suspected, and are asked about."""

    def __init__(self, body: Box, columns: list[Column]) -> None:
        self._body = body
        self._columns = [column for column in columns if not is_heading(column.name)] or columns
        self._labels = [body.down(index) for index in body.columns[:6]]
        runs = body.runs(NUMBER)
        self._first, self._last, self._height = runs[0][0], runs[-1][-1], sum(map(len, runs))
        self._worded = {row for strip in self._labels for row in _with_a_summary_word(strip)}
        self._plain_floors = [
            min(column.numbers(body.rows, but=self._worded), default=0)
            for column in (self._columns if self._worded else ())
        ]
        self.rows = set(filter(self._says_so, self._worded))
        if len(self.rows) >= self._height:  # then they are the data
            self.rows, self._worded = set(), set()
        self._add_sums()
        if self._ends_in_a_note():
            self.rows.add(self._last)

    def is_suspect(self, row: int, column: Column) -> bool:
        """Say whether a row that holds a column's minimum may not be data."""
        if self._height < 3:
            return False
        says_total = any(is_total(strip.cell(row)) for strip in self._labels)
        if row in self._worded and (says_total or is_about_the_rest(self._label(row))):
            return True
        if self._follows_the_summaries(row):
            return True
        is_at_an_end = row == self._first or row > self._last - 3
        has_date_or_id = len(self._labels) > 1 and self._labels[0].kind(row) in NUMBER + DATE
        if not has_date_or_id and self._heads_a_group(row, column):
            return True
        if not is_at_an_end or has_date_or_id:
            return False
        is_unlike = row in self._without_a_label(self._labels[0]) or self._is_phrase_apart(row)
        return is_unlike or self._may_be_worked_out(row, column) or self._may_be_weights(row)

    def _label(self, row: int) -> str:
        return next((s.cell(row) for s in self._labels if s.kind(row) in TEXT + DATE), "")

    def _says_so(self, row: int) -> bool:
        label = self._label(row)
        if is_average(label):  # no average is below all that it is made from
            floors = zip(self._columns, self._plain_floors, strict=True)
            return not any(column.size(row) < floor for column, floor in floors)
        counts_the_rest = self._columns[-1].size(row) == self._height - len(self._worded)
        return bool(is_total(label) or (is_count(label) and counts_the_rest))

    def _without_a_label(self, strip: Strip) -> list[int]:
        """List the rows that lack the name, date or first number that most rows have."""
        usual = max(TEXT + DATE + NUMBER, key=strip.kinds.count)
        if strip.kinds.count(usual) < 0.6 * self._height:
            return []
        if usual == NUMBER:
            return strip.rows_with(TEXT) if strip is self._labels[0] else []
        below = range(strip.top + len(strip.kinds), self._last + 1)
        return [*strip.rows_with(EMPTY + TEXT if usual == DATE else EMPTY), *below]

    def _add_sums(self) -> None:
        """Add each odd row that is a sum in at least half of its columns."""
        odd = self._worded.union(*map(self._without_a_label, self._labels))
        if self._height > 3 and self._labels[0].kind(self._last) == TEXT:
            last_cells = (column.strip.cell(self._last) for column in self._columns)
            if all(len(re.sub(r"\D", "", cell).strip("0")) >= 4 for cell in last_cells):
                odd.add(self._last)  # four digits do not match by chance
        sums = Counter(row for column in self._columns for row in self._sums(column, sorted(odd)))
        for row, matches in sums.items():
            numbers = sum(not isnan(column.size(row)) for column in self._columns)
            if row in self._worded or 2 * matches >= numbers:
                self.rows.add(row)

    def _sums(self, column: Column, rows: list[int]) -> Iterator[int]:
        """Pick the rows that equal, to a cent, all above them or all since the last total."""
        total, part, terms, start = 0.0, 0.0, 0, self._first
        for row in rows:
            above, size = column.numbers(range(start, row)), column.size(row)
            total, part, terms = total + sum(above), part + sum(above), terms + len(above)
            error = 0.011 if abs(size) > 2 else 0
            adds_up = size != 0 and any(isclose(size, x, abs_tol=error) for x in (total, part))
            is_sum = adds_up and (terms > 1 or row in self._worded)
            if is_sum:
                yield row
            start = row
            if is_sum or row in self.rows:
                part, terms, start = 0.0, 0, row + 1

    def _ends_in_a_note(self) -> bool:
        """Say whether the last row is like "Source: lab, 12", or "Page 1 of 2" cut into words."""
        grid, last = self._body.grid, self._last
        if grid.delimiter == " " and self._is_apart(last):
            return any(column.strip.kind(last) == TEXT for column in self._columns)
        is_short = bool(grid.lengths) and grid.lengths[last] < grid.lengths[self._first]
        is_credit = self._labels[0].kind(last) == TEXT and ":" in self._label(last)
        return is_short and (is_credit or self._is_phrase_apart(last))

    def _is_apart(self, row: int) -> bool:
        blocks = self._body.runs(FILLED)
        return len(blocks) == 2 and row in blocks[1]

    def _is_phrase_apart(self, row: int) -> bool:
        """Say whether a row is below the only empty row, with a label like "Pass rate"."""
        is_phrase = re.search(r" [a-z\d]+$|:", self._label(row)) is not None
        return is_phrase and " " not in self._label(self._first) and self._is_apart(row)

    def _follows_the_summaries(self, row: int) -> bool:
        last_summary = max(self.rows, default=row)
        above, below = last_summary - self._first, self._last - last_summary
        return row > last_summary and below <= min(above, 5)

    def _heads_a_group(self, row: int, column: Column) -> bool:
        """Say whether a named row is the sum of the next few, as in a pivot table."""
        size, below = column.size(row), column.numbers(range(row + 1, row + 50))
        sums = [*accumulate(takewhile(lambda part: part < 0, below))][1:]
        return size <= -20 and bool(self._label(row)) and any(isclose(size, x) for x in sums)

    def _may_be_worked_out(self, row: int, column: Column) -> bool:
        size, others = column.size(row), column.numbers(self._body.rows, but={row, *self.rows})
        if len(others) < 2:
            return False
        if isclose(size, sum(others)):
            return abs(size) >= 20 or size % 1 != 0  # small whole numbers add up by chance
        if size % 1 and _is_deviation(size, others):
            return True
        label = self._label(row)
        has_larger_numbers = any(each.size(row) > len(others) for each in self._columns)
        if len(others) < 3 or not label or has_larger_numbers:
            return False
        is_no_name = re.search(r"[a-z]{3}(ed|s|ent)$| [a-z]", label) is not None  # "Failed"
        counts_all = size == len(others) and (is_no_name or 2 * size < min(others))
        counts_some = is_no_name and 0 < 10 * size < min(others)
        return counts_all or counts_some

    def _may_be_weights(self, row: int) -> bool:
        """Say whether a row alone adds up to 1 or 100, or is tiny in each of several columns."""
        beside = row + 1 if row == self._first else self._first
        pairs = [(column.size(row), column.size(beside)) for column in self._columns]
        pairs = [pair for pair in pairs if not isnan(sum(pair))]
        if len(pairs) < 2 or not self._label(row):
            return False
        own, other = map(sum, zip(*pairs, strict=True))
        is_whole = isclose(own, 1) or (own == 100 and row == self._first)
        is_tiny = all(0 < 10 * weight < size for weight, size in pairs)
        return is_tiny or (is_whole and other > 1.2 * own)


def _is_deviation(size: float, others: Sequence[float]) -> bool:
    """Say whether a number is the standard deviation of others, as a sample or as a whole."""
    count = len(others)
    spread = dist(others, [sum(others) / count] * count)
    return count > 2 and any(
        isclose(size, spread / sqrt(n), rel_tol=0.006) for n in (count - 1, count)
    )


def _with_a_summary_word(strip: Strip) -> list[int]:
    tests = is_total, is_average, is_about_the_rest, is_count
    labels = set(shapes(strip.cells)) if TEXT in strip.kinds else ()
    found = {label for label in labels if any(test(label[:60]) for test in tests)}
    rows = enumerate(shapes(strip.cells), strip.top) if found else ()
    return [row for row, label in rows if label in found]
