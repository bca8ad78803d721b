"""Finding the table among a file's rows: the run that holds numbers, with its names just above."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from bot.errors import Refusal
from bot.parsing.cells import Row, holds_numbers, is_comment, is_text
from bot.parsing.header import find_header, find_start
from bot.parsing.shape import Shape, filled_width, longest_run
from bot.text import count, quote

Numbered = tuple[int, Row]  # a row and its number, as a spreadsheet shows it

_MOST_COLUMNS = 16_384  # Excel's limit
_MOST_CELLS = 12_000_000  # more than 10 MB can hold, unless short rows are being padded
_LONGEST_FOOTER = 1000  # rows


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


def find_table(rows: Iterator[Row]) -> Table | None:
    """Find the data and its names, and note what is skipped. None if no row holds a number."""
    head = _read_head(rows)  # the layout is judged from these, and the rest are streamed
    if not (run := longest_run(head)):
        return None
    check_size(len(head[run[-1]]) if len(run) > 1 else 1, 1)
    shape = Shape(head[run.start : run.stop])
    start = find_start(head, run, shape)
    header_index, names = find_header(head[:start], shape) or (None, [])

    below: Iterable[Numbered] = enumerate(chain(head[start:], rows), start + 1)
    if not names and _is_plain_list(head[start:]):
        shape = Shape([["0"]])
        below = ((number, [cell]) for number, row in below for cell in row if cell)
    gatherer = _Gatherer(shape, names)
    for index, row in enumerate(head[:start]):
        if any(row) and index != header_index:
            gatherer.skip(index + 1, row)
    gatherer.gather(below)
    return gatherer.table()


def _read_head(rows: Iterator[Row]) -> list[Row]:
    """Read until there are a few hundred rows with numbers, or fewer if they are very wide."""
    head, wanted = [], 300
    for row in rows:
        head.append(row)
        wanted -= (1 + len(row) // 30) * holds_numbers(row)
        if (wanted <= 0 and len(head) > 5) or len(head) == 30_000:
            break
    return head


def _is_plain_list(rows: list[Row]) -> bool:
    """Say whether rows with no header are just a list that runs over several lines."""
    data = list(filter(holds_numbers, rows))
    usual = max(Counter(map(len, data)).values(), default=0)
    ragged = len(data) == 1 or usual <= len(data) * 2 / 3
    return ragged and not any(is_text(cell) for row in data for cell in row)


class _Gatherer:
    """Collects a table's cells, and keeps count of the rows that are no part of it."""

    def __init__(self, shape: Shape, names: Row) -> None:
        self._shape, self._names = shape, names
        self._width = max(shape.usual_length, filled_width(names))
        check_size(self._width, 1)
        self._cells: list[str] = []  # row after row: a list for each would take twice the memory
        self._row_numbers = array("l")
        self._too_long = array("l")
        self._skipped_count, self._first_skipped = 0, list[Numbered]()

    def skip(self, number: int, row: Row) -> None:
        self._skipped_count += 1
        self._first_skipped = sorted([*self._first_skipped, (number, row)])[:4]

    def gather(self, rows: Iterable[Numbered]) -> None:
        width, after_blank, ended = self._width, False, False
        last_block = 0  # the index of the first row below the last empty one
        for number, row in rows:
            if not any(row):
                after_blank, last_block = True, len(self._row_numbers)
                continue
            if after_blank and row != self._names and len(row) >= self._shape.width:
                ended |= self._shape.words(row) > 1 and not holds_numbers(row)  # another table
            after_blank = False
            fits = len(row) == width or holds_numbers(row)
            if ended or not fits or row == self._names or (row[0][:1] in "#/%" and _is_aside(row)):
                self.skip(number, row)
                continue
            if len(row) != width:
                self._too_long.extend([number] if any(row[width:]) else [])
                row = (row + [""] * width)[:width]
                check_size(width, len(self._row_numbers))
            self._cells += row
            self._row_numbers.append(number)
        self._drop_footer(last_block)

    def _drop_footer(self, last_block: int) -> None:
        end = len(self._row_numbers)
        if max(0, end - 20) < last_block < end:  # a short block that opens with a figure's label
            row = self._row(last_block)
            if holds_numbers(row) and self._shape.is_footer(row, set_apart=True):
                end = last_block
        while end > max(1, len(self._row_numbers) - _LONGEST_FOOTER):
            set_apart = 0 < last_block < end and end - last_block <= 20
            if not self._shape.is_footer(self._row(end - 1), set_apart=set_apart):
                break
            end -= 1
        for index in range(end, len(self._row_numbers)):
            self.skip(self._row_numbers[index], self._row(index))
        del self._row_numbers[end:], self._cells[end * self._width :]

    def _row(self, index: int) -> Row:
        return self._cells[index * self._width : (index + 1) * self._width]

    def table(self) -> Table:
        width = self._width
        columns = [self._cells[index::width] for index in range(width)]
        table = Table([*self._names, *[""] * width][:width], columns, self._row_numbers)
        if self._skipped_count:
            shown = [
                f"{number:,} ({quote(' '.join(filter(None, row)), 30)})"
                for number, row in self._first_skipped
            ]
            more = self._skipped_count - len(shown)
            table.notes.append(
                f"Skipped {count(self._skipped_count, 'row')} outside the data: "
                f"{', '.join(shown)}{f' and {more:,} more' if more else ''}."
            )
        if too_long := [n for n in self._too_long if n <= self._row_numbers[-1]]:
            table.notes.append(
                f"Ignored extra cells in {count(len(too_long), 'row')}, from row {too_long[0]:,}. "
                "An unquoted delimiter there may have shifted the others."
            )
        return table


def _is_aside(row: Row) -> bool:
    return is_comment(row[0]) or (row[0].startswith("#") and len(row) == 1 and is_text(row[0]))
