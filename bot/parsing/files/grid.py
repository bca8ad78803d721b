"""What passes between the stages. Empty cells take no room, however wide a table is."""

import io
import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, MutableSequence, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import compress

from bot.errors import Refusal
from bot.languages import N_, _
from bot.parsing.files.cells import Row
from bot.text import Exact

Line = tuple[int, Row, int]  # a row's number, its cells, and the number of the last empty row
MOST_COLUMNS = 16_384  # Excel's limit
ROW, ITEM = N_("row {number}"), N_("item {number}")


class Cells(io.StringIO):
    """A column's filled cells, one to a line: that takes a tenth of the memory of a list."""

    def __init__(self) -> None:
        super().__init__()
        self.rows, self._cuts = array("i"), array("i")

    def at(self, row: int) -> str:
        """Find the cell in a row, once the column is complete."""
        text, i = self.getvalue(), bisect_left(self.rows, row)
        self._cuts = self._cuts or array("i", (m.end() for m in re.finditer(r"\A|\n", text)))
        return text[self._cuts[i] : self._cuts[i + 1] - 1] if row in self.rows[i : i + 1] else ""


class Table(dict[int, Cells]):
    """Columns of cells that have not been read yet, and the rows around them."""

    def __init__(self, names: Row, row_word: str = ROW) -> None:
        self.names, self.row_word, self.left_out = names, row_word, dict[int, Row]()
        self.suspects: list[tuple[Line, bool]] = []  # rows that may be totals; do they look it?
        self.unread: Row = []  # the names of the columns, or parts of JSON, that gave no numbers

    def add(self, index: int, numbers: Iterable[int], texts: Sequence[str]) -> None:
        """Put cells at the foot of a column, with the numbers of their rows."""
        if filled := [text.replace("\n", " ") for text in texts if text]:
            if index not in self and len(self) == MOST_COLUMNS:
                raise Refusal(_("I take up to {most} columns.", most=MOST_COLUMNS))
            self.setdefault(index, self.get(index) or Cells()).rows.extend(compress(numbers, texts))
            self[index].write("\n".join(filled) + "\n")


@dataclass
class Column:
    """Numbers, and where each one stands."""

    values: list[Exact]
    name: str = ""  # empty for a plain list
    row_numbers: MutableSequence[int] = field(default_factory=lambda: array("i"))
    unit: str = ""
    gaps: int = 0
    strays: dict[str, list[int]] = field(default_factory=dict)  # each one's rows
    lowest_left_out: tuple[Exact, int, Sequence[str]] = (Decimal("inf"), 0, ())  # with its row
    doubts: list[str] = field(default_factory=list)


@dataclass
class Reading:
    """All that was read from a file or a typed list."""

    columns: list[Column]
    table: Table = field(default_factory=lambda: Table([], ITEM))
    labels: list[Cells] = field(default_factory=list)  # the columns that say whose a row is
    notes: list[str] = field(default_factory=list)  # whole sentences
