"""Finding the table among a file's rows: the run that holds numbers, with its names just above."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, zip_longest

from bot.errors import Refusal
from bot.parsing.cells import is_number, is_text, read_cell
from bot.parsing.rows import SAMPLE_ROWS, Row, is_comment
from bot.text import count, quote

Numbered = tuple[int, Row]  # a row and its number, as a spreadsheet shows it

_MOST_COLUMNS = 16_384  # Excel's limit
_MOST_CELLS = 12_000_000  # more than 10 MB can hold, unless short rows are being padded
_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|average|mean|median|count):?")
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|.{0,4}[%°$€£¥/²³µ].{0,4}|[kmcdµn]?[mgslwv]|deg.*|k?wh|[kh]?pa|k?hz|[kmg]b"
    r"|(sec(ond)?|min(ute)?|hour|day|unit|met(er|re)|gram|lb|pc)s?|h|k|ft|in|ppm|usd|eur|gbp"
)


@dataclass
class Table:
    """Columns of cells that have not been read yet."""

    names: list[str]  # "" where a column has none
    columns: list[list[str]]
    row_numbers: Sequence[int]
    row_word: str = "row"
    notes: list[str] = field(default_factory=list)


def check_size(columns: int, rows: int) -> None:
    """Refuse a table that would take far more memory than its file."""
    if columns > _MOST_COLUMNS or columns * rows > _MOST_CELLS:
        raise Refusal(
            f"That table is too large: I take up to {_MOST_COLUMNS:,} columns and "
            f"{_MOST_CELLS:,} cells. Send it in parts."
        )


def find_table(rows: Iterable[Row]) -> Table | None:
    """Find the data and its names, and note what is skipped. None if no row holds a number."""
    numbered = enumerate(rows, start=1)
    head: list[Numbered] = []
    rows_left = SAMPLE_ROWS
    for entry in numbered:  # the layout is judged from the top of the data; the rest is streamed
        head.append(entry)
        check_size(len(entry[1]) if len(head) > 2 else 0, 1)
        if rows_left < SAMPLE_ROWS or _holds_numbers(entry[1]):
            rows_left -= 1 + len(entry[1]) // 30
        if rows_left <= 0 or len(head) > 100 * SAMPLE_ROWS:
            break
    filled = [entry for entry in head if any(entry[1])]
    if not any(_holds_numbers(row) for _, row in filled):
        return None
    shape = _Shape(filled)
    start = shape.first_data_row(filled)
    header, above = shape.header(filled[:start])
    below: Iterable[Numbered] = chain(head[filled[start][0] - 1 :], numbered)
    if header is None and shape.is_plain_list(filled[start:]):
        shape.width, shape.numeric = 1, [0]
        below = ((number, [cell]) for number, row in below for cell in row if cell)
    table, skipped = _collect(below, shape, header)
    if skipped := [*above, *sorted(skipped)]:
        shown = [f"{n:,} ({quote(' '.join(filter(None, row)), 30)})" for n, row in skipped[:4]]
        more = f" and {len(skipped) - 4:,} more" if len(skipped) > 4 else ""
        table.notes.insert(
            0, f"Skipped {count(len(skipped), 'row')} outside the data: {', '.join(shown)}{more}."
        )
    return table


def _holds_numbers(row: Row) -> bool:
    return bool(row) and not is_comment(row[0]) and any(map(is_number, row))


def _filled_width(row: Row) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell), default=0)


class _Shape:
    """What a row of the table looks like, learnt from the longest run of rows with numbers."""

    def __init__(self, rows: list[Numbered]) -> None:
        uncommented = (row for _, row in rows if not is_comment(row[0]))
        runs = [list(run) for holds, run in groupby(uncommented, _holds_numbers) if holds]
        body = max(reversed(runs), key=lambda run: sum(is_number(c) for row in run for c in row))
        usual = Counter(map(len, reversed(body))).most_common(1)[0][0]
        self.width = min(usual, max(map(_filled_width, body)))
        columns = list(zip_longest(*body, fillvalue=""))[: self.width]
        balance = [(sum(map(is_number, cells)), sum(map(is_text, cells))) for cells in columns]
        self.numeric = [i for i, (numbers, texts) in enumerate(balance) if numbers >= max(texts, 1)]
        self.numeric = self.numeric or [i for i, (numbers, _) in enumerate(balance) if numbers]

    def _cells(self, row: Row) -> Row:
        return [row[index] for index in self.numeric if index < len(row)]

    def is_data(self, row: Row) -> bool:
        """Say whether a row has numbers, more than text, where the table has them."""
        numbers = sum(map(is_number, self._cells(row)))
        return numbers >= max(1, sum(map(is_text, self._cells(row)))) and not is_comment(row[0])

    def is_names(self, row: Row) -> bool:
        """Say whether a row has words over the table's numbers."""
        cells = row if len(row) == self.width - 1 > 1 else self._cells(row)
        return not self.is_data(row) and sum(map(is_text, cells)) * 2 >= max(1, len(self.numeric))

    def first_data_row(self, rows: list[Numbered]) -> int:
        """Find where the data starts. "Rows,4" above the header holds a number, but is not it."""
        data = [index for index, (_, row) in enumerate(rows) if self.is_data(row)]
        data = data or [index for index, (_, row) in enumerate(rows) if _holds_numbers(row)]
        start = data[0]
        for index in range(start + 1, data[-1]):
            number, row = rows[index]
            above = [row for _, row in rows[start:index] if self.is_data(row)]
            if len(above) > 20:
                break
            is_header = self.is_names(row) and not is_comment(row[0])
            if is_header or self._is_numbered_names(row, rows[index + 1 :]):
                labelled = all(any(map(is_text, r)) or len(r) < self.width for r in above)
                unnamed = not any(self.is_names(r) for _, r in rows[:start])
                set_apart = rows[index - 1][0] < number - 1 and len(above) < len(data) / 2
                if labelled and (unnamed or set_apart or above[0][0].endswith(":")):
                    return next(later for later in data if later > index)
                break
        if not any(self.is_names(row) for _, row in rows[:start]):
            # A title such as "Sales 2025" is narrower than the table.
            wide = (i for i in data if len(rows[i][1]) >= self.width or is_number(rows[i][1][0]))
            start = next(wide, start)
        has_names = start and self.is_names(rows[start - 1][1]) and self.width > 1
        if not has_names and self._is_numbered_names(rows[start][1], rows[start + 1 :]):
            return next((later for later in data if later > start), start)
        return start

    def _is_numbered_names(self, row: Row, below: list[Numbered]) -> bool:
        """Spot a header that is made of numbers: "country,2019,2020", or pandas' ",0,1,2"."""
        if len(row) > 2 and row == ["", *map(str, range(len(row) - 1))]:
            return bool(below)
        years = [index for index, cell in enumerate(row) if is_number(cell)]
        values = [read_cell(row[index]) or 0 for index in years]
        under = [r[index] for _, r in below[:20] for index in years if index < len(r)]
        return (
            (len(years) > 1 or (len(years) == 1 and any(map(is_text, self._cells(row)))))
            and all(_is_year(row[index]) for index in years)
            and (values == sorted(set(values)) or values == sorted(set(values), reverse=True))
            and sum(map(_is_year, under)) * 2 < sum(map(is_number, under))
        )

    def header(self, above: list[Numbered]) -> tuple[Row | None, list[Numbered]]:
        """Pick the names from the rows just above the data, and return the other rows as well."""

        def as_names(row: Row) -> Row:
            if is_comment(row[0]):  # "# x y"
                row = [row[0].lstrip("#/% "), *row[1:]]
                row = row[0].split() if len(row) == 1 and self.width > 1 else row
            return row

        def merit(entry: Numbered) -> tuple[bool, bool, int, int]:
            cells = [cell for cell in self._cells(self._aligned(as_names(entry[1]))) if cell]
            units = sum(map(bool, map(_UNIT.fullmatch, cells))) * 2 >= len(cells)
            return not is_comment(entry[1][0]), not units, len(set(cells)), entry[0]

        fitting = [
            entry
            for entry in above[-3:]
            if self.width - 1 <= len(row := as_names(entry[1]))
            and (self.is_names(row) or self.is_data(row))
            and (not is_comment(entry[1][0]) or len(row) == self.width > 1)
        ]
        if not fitting:
            return None, above
        best = max(fitting, key=merit)
        return self._aligned(as_names(best[1])), [entry for entry in above if entry is not best]

    def _aligned(self, names: Row) -> Row:
        """A header that is a cell short leaves the row labels unnamed, if they come first."""
        labels_last = 0 in self.numeric and self.width - 1 not in self.numeric
        return ["", *names] if len(names) == self.width - 1 and not labels_last else names

    def is_plain_list(self, rows: list[Numbered]) -> bool:
        """Say whether rows with no header are just a list that runs over several lines."""
        data = [row for _, row in rows if self.is_data(row)]
        ragged = len(data) == 1 or len({len(row) for row in data}) > 1
        return ragged and not any(is_text(cell) for row in data for cell in row)


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|20)\d\d", cell))


def _collect(
    rows: Iterable[Numbered], shape: _Shape, header: Row | None
) -> tuple[Table, list[Numbered]]:
    """Gather the table's columns. Also return the rows that turn out to be no part of it."""
    width = max(shape.width, _filled_width(header or []))
    check_size(width, 1)
    cells: list[str] = []  # row after row: a list for each row would take twice the memory
    row_numbers = array("l")
    skipped: list[Numbered] = []
    too_long: list[int] = []
    after_blank = ended = False
    for number, row in rows:
        if not any(row):
            after_blank = True
            continue
        if after_blank and width > 1 and row != header and shape.is_names(row):
            ended = ended or (not any(map(is_number, row)) and len(shape.numeric) > 1)
        after_blank = False
        fits = len(row) == width or _holds_numbers(row)
        if ended or not fits or row[:width] == header or (row[0][:1] in "#/%" and _is_aside(row)):
            skipped.append((number, row if len(skipped) < 1000 else []))
            continue
        if len(row) != width:
            too_long += [number] if any(row[width:]) else []
            row = (row + [""] * width)[:width]
            check_size(width, len(row_numbers))
        cells += row
        row_numbers.append(number)

    while len(row_numbers) > 1:  # notes and totals below the data
        row = cells[-width:]
        label = next(filter(None, row), "")
        has_words = any(map(is_text, row))
        if not _TOTAL.fullmatch(label) and (not has_words or _ends_table(row, shape)):
            break
        skipped.append((row_numbers.pop(), row))
        del cells[-width:]

    names = [*(header or []), *[""] * width][:width]
    table = Table(names, [cells[index::width] for index in range(width)], row_numbers)
    if too_long:
        table.notes.append(
            f"Ignored extra cells in {count(len(too_long), 'row')}, from row {too_long[0]:,}. "
            "An unquoted delimiter there may have shifted the others."
        )
    return table, skipped


def _is_aside(row: Row) -> bool:
    return is_comment(row[0]) or (row[0].startswith("#") and len(row) == 1 and is_text(row[0]))


def _ends_table(row: Row, shape: _Shape) -> bool:
    """Say whether a last row that has words in it is still data."""
    return any(is_number(row[index]) for index in shape.numeric)
