"""What a table's rows look like, and so which rows are its data, its names, or neither."""

import re
from collections import Counter
from itertools import islice, zip_longest

from bot.parsing.cells import Row, holds_numbers, is_comment, is_number, is_text

_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|count)")
_AVERAGE = re.compile(r"(?i)average|mean|median")
_YEAR = re.compile(r"(1[89]|20)\d\d")


def filled_width(row: Row) -> int:
    """Count a row's cells, less the empty ones at its end."""
    return max((index + 1 for index, cell in enumerate(row) if cell), default=0)


class Shape:
    """The width of a table and the kinds of its columns, learnt from some of its rows."""

    def __init__(self, rows: list[Row]) -> None:
        self.usual_length = Counter(map(len, reversed(rows))).most_common(1)[0][0]
        self.width = min(self.usual_length, max(map(filled_width, rows)))
        columns = islice(zip_longest(*rows, fillvalue=""), self.width)
        counts = [(sum(map(is_number, cells)), sum(map(is_text, cells))) for cells in columns]
        self.numeric = [i for i, (numbers, texts) in enumerate(counts) if numbers >= max(texts, 1)]
        self.numeric = self.numeric or [i for i, (numbers, _) in enumerate(counts) if numbers]
        self._labels = {_outline(row[0]) for row in rows[1:-1] or rows[-1:]}
        self._longest_label = max(len(row[0].split()) for row in rows[:-1] or rows)

    def over_numbers(self, row: Row) -> Row:
        """Pick a row's cells that are in numeric columns."""
        return [row[index] for index in self.numeric if index < len(row)]

    def words(self, row: Row) -> int:
        """Count a row's cells that have text where the table has numbers."""
        return sum(map(is_text, self.over_numbers(row)))

    def is_data(self, row: Row) -> bool:
        """Say whether a row has numbers, and no fewer than words, in the numeric columns."""
        numbers = sum(map(is_number, self.over_numbers(row)))
        return numbers >= max(1, self.words(row)) and not is_comment(row[0])

    def is_clean_data(self, row: Row) -> bool:
        """Say whether a row is data beyond doubt: the table's width and labels, no stray cell."""
        lacks_date = all("9" in label for label in self._labels) and row[0].isalpha()
        fits = len(row) >= self.width and not self.words(row) and not lacks_date
        return fits and self.is_data(row)

    def is_names(self, row: Row) -> bool:
        """Say whether a row could be the header."""
        wide_enough = len(row) >= self.width - 1 and not self.is_data(row)
        return wide_enough and self.words(self.aligned(row)) * 2 >= max(1, len(self.numeric))

    def aligned(self, names: Row) -> Row:
        """Place a header that is a cell short. It leaves the row labels unnamed, as R does."""
        labels_last = 0 in self.numeric and self.width - 1 not in self.numeric
        return ["", *names] if len(names) == self.width - 1 and not labels_last else names

    def has_usual_label(self, row: Row) -> bool:
        """Say whether a row begins as the data's rows do."""
        return _outline(row[0]) in self._labels

    def is_numbered_names(self, row: Row, below: list[Row], *, has_names_above: bool) -> bool:
        """Spot a header that is made of numbers: "country,2019,2020", "name,1,2,3" or ",0,1"."""
        places = [index for index, cell in enumerate(row) if is_number(cell)]
        if not below or len(row) < 2 or not all(row[i].isdecimal() for i in places):
            return False
        values = [int(row[index][:9]) for index in places]
        counting = values == list(range(values[0], values[0] + len(values)))
        odd_label = not self.has_usual_label(row) and 0 not in places and not has_names_above
        if not all(_YEAR.fullmatch(row[index]) for index in places):
            is_series = (values[0] == 1 and len(values) > 2) if row[0] else values[0] == 0
            return is_series and counting and odd_label
        under = [other[i] for other in below for i in places if i < len(other)]
        if sum(map(bool, map(_YEAR.fullmatch, under))) * 2 >= sum(map(is_number, under)):
            return False  # the columns hold years
        in_order = values in (sorted(set(values)), sorted(set(values), reverse=True))
        if len(values) == 1 and len(under) >= 5 and 0 not in places and not has_names_above:
            return True
        return odd_label or (len(values) > 1 and (counting or (in_order and not has_names_above)))

    def is_footer(self, row: Row, *, set_apart: bool) -> bool:
        """Say whether a row at the table's end is a note or a total, though it may hold numbers."""
        label = next(filter(None, row), "")
        if not any(map(is_number, self.over_numbers(row))):
            return any(map(is_text, row))
        if _TOTAL.fullmatch(label.rstrip(":")) or (set_apart and self.words(row)):
            return True
        if _AVERAGE.fullmatch(label.rstrip(":")):  # elsewhere it may be a rating, and is harmless
            return set_apart or self.words(row) > 0
        is_full = all(row[: self.width])
        is_phrase = is_text(row[0]) and len(label.split()) > self._longest_label
        if re.search(r":( |$)", label) and not self.has_usual_label(row):  # "Source: ONS, 2024"
            return set_apart or not is_full
        is_sentence = re.search(r" [a-z\d]", label) is not None  # "Mary Ann" is only a name
        return is_phrase and set_apart and (is_sentence or not is_full)


def longest_run(rows: list[Row]) -> range:
    """Find the unbroken run of rows that holds the most numbers."""
    best, most, first, numbers = range(0), 0, 0, 0
    for index, row in enumerate(rows):
        if holds_numbers(row):
            numbers += sum(map(is_number, row))
            if numbers >= most:
                best, most = range(first, index + 1), numbers
        else:
            first, numbers = index + 1, 0
    return best


def _outline(label: str) -> str:
    """Reduce a label to its kind: "Ann Lee" is "Aa Aa", and "2025-01-31" is "9-9-9"."""
    kinds = "".join(map(_kind, label))
    return re.sub(r"(.)\1+", r"\1", kinds)


def _kind(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "9" if character.isdigit() else character
