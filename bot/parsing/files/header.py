"""What a table's rows look like, and so which is its header: a row above the first data."""

import re
from collections import Counter
from itertools import islice, zip_longest

from bot.parsing.files.cells import Row, filled_width, holds_numbers, is_comment, is_gap, split_unit

_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|.{0,4}(?:[%°$€£¥/²³µ]|000).{0,4}|[kmcdµn]?[mgslwv]|deg.*|k?wh|[kh]?pa|k?hz"
    r"|(sec(ond)?|min(ute)?|hour|day|unit|met(er|re)|gram|volt|lb|pc)s?|[kmg]b|h|k|ft|in|ppm"
    r"|m?bar|celsius|percent|usd|eur|gbp"
)
LABEL_HEADING = re.compile(  # what people call the column that says whose a row is
    r"(?i)(id|(sur|full )?name|student|pupil|item|product|country|region|date|time(stamp)?|day|year"
    r"|yyyy|jahr|zeit|datum|année|nom(e|bre)?|fecha|a[nñ]o|imię|isim|имя|дата|год|姓名|名前|이름)\b"
)
_YEAR = re.compile(r"(1[89]|20)\d\d")
_NO_VALUE = re.compile(r"[<>~≈≤≥] ?[-\d.].*|#[A-Z#].*|(?i:absent|abs|err)|ERROR")


class Shape:
    """A table's width, the columns that hold numbers, and how its rows begin."""

    def __init__(self, rows: list[Row]) -> None:
        self.length = Counter(map(len, reversed(rows))).most_common(1)[0][0]
        self.width = min(self.length, max(map(filled_width, rows[1:] or rows)))
        columns = islice(zip_longest(*rows, fillvalue=""), self.width)
        counts = [Counter(split_unit(c)[1] for c in cells if not is_gap(c)) for cells in columns]
        words = [count.pop(None, 0) for count in counts]
        some = {i: count.most_common(1)[0] for i, count in enumerate(counts) if count}
        most = {i: usual for i, usual in some.items() if usual[1] >= words[i]}
        self.units = {i: usual[0] for i, usual in (most or some).items()}  # by numeric column
        self.labels = [i for i, n in enumerate(words) if i not in self.units and n * 2 > len(rows)]
        middle = rows[1:-1] or rows[-1:]  # the ends may be a header and a total
        self._fewest = min(self.width, *map(filled_width, middle))
        self.lead = min([*self.labels, *self.units], default=0)  # a table may be indented
        self._usual_kind = Counter(map(self._kind, reversed(middle))).most_common(1)[0][0]

    def _kind(self, row: Row) -> str:  # "Ann" is A, "de Wit" a, "May 5" A9, "5.5." 9, "Name" A:
        label = row[self.lead] if self.lead < len(row) else ""
        if not label[:1].isalpha():
            return "9" if label else ""
        ending = "9" if label[-1].isdigit() else ":" if LABEL_HEADING.match(label) else ""
        return ("A" if label[0].isupper() else "a") + ending

    def begins_alike(self, row: Row, *, closely: bool = False) -> bool:
        """Say whether a row begins as most do: with a word, with a date or number, or empty."""
        kind, usual = self._kind(row), self._usual_kind
        return kind == usual if closely else kind[:1].lower() == usual[:1].lower()

    def over_numbers(self, row: Row) -> tuple[Row, Row]:
        """Sort a row's cells in the numeric columns into numbers and words. Gaps are neither."""
        numbers, words = Row(), Row()
        for index, cell in enumerate(row):
            if index in self.units and not is_gap(cell):
                (numbers if split_unit(cell)[1] in ("", self.units[index]) else words).append(cell)
        return numbers, words

    def is_data(self, row: Row) -> bool:
        """Say whether a row has numbers, and no fewer than words, in the numeric columns."""
        numbers, words = self.over_numbers(row)
        return len(numbers) >= max(1, len(words)) and not is_comment(row[0])

    def is_clean_data(self, row: Row) -> bool:
        """Say whether a row is data beyond doubt: as wide as the rest, alike, and with no stray."""
        fits = len(row) >= self.width and filled_width(row) >= self._fewest and self.is_data(row)
        return fits and self.begins_alike(row) and not self.over_numbers(row)[1]

    def names_in(self, row: Row) -> Row:
        """Pick the words of a row that could be the header, even one that is a cell short."""
        shifted = ["", *row] if len(row) == self.width - 1 else []
        words = max(self.over_numbers(row)[1], self.over_numbers(shifted)[1], key=len)
        is_wide = len(row) >= self.width - 1 and len(words) * 2 >= max(1, len(self.units))
        return words if is_wide and not self.is_data(row) and not is_comment(row[0]) else []

    def count_names(self, row: Row) -> int:
        """Count a row's different names. A stray cell, such as "ERR" or "<0.5", is none."""
        return len({name for name in self.names_in(row) if not _NO_VALUE.fullmatch(name)})

    def is_units(self, row: Row) -> bool:
        """Say whether at least half of a row's names are units, such as "kg"."""
        return 0 < len(names := self.names_in(row)) <= 2 * len([*filter(_UNIT.fullmatch, names)])

    def is_header(self, row: Row) -> bool:
        """Say whether a row is as wide as the table, with a different name for each column."""
        is_full = filled_width(row) >= max(2, self.width)
        return is_full and self.count_names(row) == len(self.names_in(row)) > 0

    def opens_a_table(self, row: Row) -> bool:
        """Say whether a row that is set apart is another table's header, not a row of data."""
        is_unlike = not self.begins_alike(row, closely=True) or filled_width(row) > self.length
        return is_unlike and self.is_header(row)


def find_header(rows: list[Row], run: range, shape: Shape) -> tuple[int, Row]:
    """Find the index and names of the header. With none, the index is that of the first data."""
    top = _below_details(rows, run, shape)
    first = next((i for i in range(top, run.stop) if shape.is_clean_data(rows[i])), run.start)
    best, is_sure, is_apart = None, False, False
    for index, row in reversed([*enumerate(rows[top : first + 1], top)]):
        if (not is_sure or shape.is_units(rows[best or 0])) and _is_numbered(rows, index, shape):
            return index, row
        if shape.names_in(row) and (best is None or _is_better(row, rows[best], shape)):
            best, is_sure = index, shape.count_names(row) == len(shape.names_in(row))
        is_apart |= not any(row)
        is_detail = holds_numbers(row) and row[0][:1].isalpha() and not shape.begins_alike(row)
        if (is_sure and not any(row)) or (is_detail and (is_sure or is_apart)):
            break
    if best is not None:
        return best, rows[best]
    above = "\t".join(rows[first - 1]) if first else ""  # it may be a comment such as "# x y"
    names = above.lstrip("#/% ").split("\t" if "\t" in above else None)
    if is_comment(above) and len(names) == shape.width and shape.is_header(names):
        return first - 1, names
    return min(first, next((i for i in run if len(rows[i]) >= shape.width), first)), []


def _below_details(rows: list[Row], run: range, shape: Shape) -> int:
    """Pass over details such as "Rows,4", where an empty row or a year is just above a header."""
    headers = [index for index in range(run.start) if shape.is_header(rows[index])]
    later = headers[1:] if shape.width == 2 and shape.labels else []  # "Teacher,Roy" may be first
    later = [i for i in later if rows[i] != rows[headers[0]] and shape.opens_a_table(rows[i])]
    later += [index for index in range(run.start + 1) if _is_numbered(rows, index, shape)]
    ends = {i: "".join(rows[i - 1][1:]) for i in headers[:1] + later if i}
    return max((i for i in ends if not any(rows[i - 1]) or _YEAR.fullmatch(ends[i])), default=0)


def _is_better(upper: Row, lower: Row, shape: Shape) -> bool:
    """More names win, then names over units. In a tie, the lower row is data if it could be."""
    above, below = ((shape.count_names(row), not shape.is_units(row)) for row in (upper, lower))
    is_title = re.search(r"[\d:]| .* " if upper[1:] else r"[\d:;,| ]", upper[0])
    is_alike = not shape.labels or shape.begins_alike(lower, closely=True)
    return above > below or (above == below and is_alike and not (is_title or lower[len(upper) :]))


def _is_numbered(rows: list[Row], index: int, shape: Shape) -> bool:
    """Spot years, or a count such as 1, 2, 3, above numbers of another size or kind."""
    row, cells = rows[index], shape.over_numbers(rows[index])[0]
    is_whole = cells and len(row) >= max(2, shape.width) and all(map(str.isdecimal, cells))
    if not is_whole or (index and shape.is_header(rows[index - 1])):
        return False
    below = [cell for r in rows[index + 1 : index + 21] for cell in shape.over_numbers(r)[0]]
    is_unlike, has_label = not shape.begins_alike(row, closely=True), row[0] not in cells
    if all(map(_YEAR.fullmatch, cells)):
        in_order = sorted(set(cells)) in (cells, cells[::-1])
        is_top = not any(r[1:] and shape.names_in(r) for r in rows[max(0, index - 20) : index])
        is_telling = is_unlike or (in_order and (cells[1:] or (below[4:] and has_label and is_top)))
        return bool(is_telling) and len([*filter(_YEAR.fullmatch, below)]) * 2 < len(below)
    first, fewest = {"": (0, 1), "0": (0, 3)}.get(row[0], (1, 3))  # pandas counts from 0
    is_count = bool(below) and cells == [str(first + i) for i in range(max(len(cells), fewest))]
    stands_out = is_unlike or min(map(len, below), default=0) > len(cells[-1])
    return is_count and (stands_out if has_label else first == 0 and all("." in c for c in below))
