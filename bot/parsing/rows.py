"""Text to rows of cells: finding what separates them, and splitting there."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.parsing.aligned import SpaceSplitter
from bot.parsing.cells import Row, is_comment, is_number

SPACES, NOTHING = " ", "\n"  # for columns that are lined up, and for a single column
_LONGEST_SAMPLE = 100_000  # characters
_DELIMITERS = ("\t", ";", "|", ",", SPACES, NOTHING)  # of two that fit as well, the first wins
# Signs of a wrong split: a cell that holds several numbers, or part of one: 1,05 or $1,200.
_MISCUT = re.compile(r"\d +[-+]?\d+$|\S  +[-+]?\d+$|^0\d+$|[$€£¥]\d{1,3}$")


def find_delimiter(text: str) -> str:
    """Choose the delimiter that best makes the text look like a table of numbers."""
    sample = _sample(text)
    return max(_DELIMITERS, key=lambda delimiter: _fit(sample, delimiter))


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    """Yield every row as a spreadsheet would show it, empty ones too, with its cells trimmed."""
    if delimiter == SPACES:
        return map(SpaceSplitter(_sample(text)), _lines(text))
    if delimiter == NOTHING:
        return ([line.strip().strip('"')] for line in _lines(text))
    rows: Iterable[Row]
    if '"' in text and _quotes_are_closed(text, delimiter):
        rows = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
    else:  # a line at a time, so that a stray quote cannot swallow the rows below it
        rows = (_split_line(line, delimiter) for line in _lines(text))
    return (list(map(str.strip, row)) for row in rows)


def _lines(text: str) -> Iterator[str]:
    return io.StringIO(text, newline="\n")


def _sample(text: str) -> list[str]:
    """Take enough lines to judge by: the first few hundred with digits, and those just above."""
    sample: list[str] = []
    above, size = "", 0
    for line in islice(_lines(text), 30_000):
        if not line.strip() or is_comment(line):
            continue
        line = line if len(line) <= _LONGEST_SAMPLE else line[:_LONGEST_SAMPLE] + "\n"
        if not re.search(r"\d", line):
            above = line
            continue
        sample += [above, line] if above else [line]
        above, size = "", size + len(line)
        if len(sample) >= 300 or (size > _LONGEST_SAMPLE and len(sample) >= 5):
            break
    return sample


def _split_line(line: str, delimiter: str) -> Row:
    if '"' not in line:
        return line.split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a cell past the csv module's size limit
        return line.split(delimiter)


def _quotes_are_closed(text: str, delimiter: str) -> bool:
    try:
        for _ in csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _fit(sample: list[str], delimiter: str) -> tuple[int, int]:
    """Score a delimiter: rows of one width that hold numbers, a header to match, no bad cuts."""
    rows = list(split_rows("".join(sample), delimiter))
    data = [
        index
        for index, row in enumerate(rows)
        if (len(row) > 1 or delimiter == NOTHING) and any(map(is_number, row[:50] + row[-50:]))
    ]
    if not data:  # the numbers, if any, are further down
        return 0, sum(len(row) > 1 for row in rows)
    width, score = Counter(len(rows[index]) for index in data).most_common(1)[0]
    first = next(index for index in data if len(rows[index]) == width)
    if first and sum(map(bool, header := rows[first - 1])) >= min(width, 2):
        if delimiter in (SPACES, NOTHING):  # any line splits this way, so that proves less
            score += len(header) == width and not re.search(r"[\t;|,]", "".join(header))
        else:
            score += 2 if len(header) >= width - 1 else 0
    miscut = (_MISCUT.search(cell) for index in data for cell in rows[index] if width > 1)
    return score, -sum(map(bool, miscut))
