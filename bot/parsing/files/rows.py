"""Text to rows of cells: finding what separates them, and splitting there."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import islice

from bot.parsing.files.aligned import SpaceSplitter
from bot.parsing.files.cells import Row, is_amount, is_comment

SPACES, NOTHING = " ", "\n"  # for columns that are lined up, and for a single column
_LONGEST_SAMPLE = 100_000  # characters
_DELIMITERS = ("\t", ";", "|", ",", SPACES, NOTHING)  # of two that fit as well, the first wins
# Signs of a wrong split: a cell that holds several numbers, or part of one: 1,05 or $1,200.
_MISCUT = re.compile(r"\d +[-+]?\d+$|\S  +[-+]?\d+$|^0\d+$|[$€£¥]\d{1,3}$")
csv.field_size_limit(2**30)  # the file's own limit is enough


def find_delimiter(text: str) -> str:
    """Choose the delimiter that best makes the text look like a table of numbers."""
    return max(_DELIMITERS, key=partial(_fit, "".join(_sample(text))))


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    """Yield every row as a spreadsheet would show it, empty ones too, with its cells trimmed."""
    lines = io.StringIO(text)
    if delimiter == SPACES:
        return map(SpaceSplitter(_sample(text)), lines)
    if delimiter == NOTHING:
        return ([line.strip().strip('"')] for line in lines)
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    try:
        deque(read(io.StringIO(text) if '"' in text else [], strict=True), maxlen=0)
        rows: Iterator[Row] = read(lines)
    except csv.Error:  # then a line at a time, so that a stray quote cannot swallow the rows below
        rows = (next(read([line])) for line in lines)
    return (list(map(str.strip, row)) for row in rows)


def _sample(text: str) -> list[str]:
    """Take enough lines to judge by: the first few hundred with digits, and those just above."""
    sample, above, size = list[str](), list[str](), 0
    for line in islice(io.StringIO(text), 30_000):
        if len(sample) >= 300 or (size > _LONGEST_SAMPLE and len(sample) >= 5):
            break
        if line.strip() and not is_comment(line):
            above = [*above[-2:], line.removesuffix("\n")[:_LONGEST_SAMPLE] + "\n"]
            if re.search(r"\d", above[-1]):
                sample, above, size = sample + above, [], size + len(line)
    return sample


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """Score a delimiter: rows of one width that hold numbers, a header to match, no bad cuts."""
    rows = list(split_rows(sample, delimiter))
    wide = ((i, row) for i, row in enumerate(rows) if len(row) > 1 or delimiter == NOTHING)
    data = [index for index, row in wide if any(map(is_amount, row[:50] + row[-50:]))]
    if not data:  # the numbers, if any, are further down
        return 0, sum(len(row) > 1 for row in rows)
    width, score = Counter(len(rows[index]) for index in data).most_common(1)[0]
    first = next(index for index in data if len(rows[index]) == width)
    above = (rows[index] for index in reversed(range(first)) if index not in data)
    header = next((row for row in above if sum(map(bool, row)) >= min(width, 2)), [])
    if delimiter in (SPACES, NOTHING):  # any line splits this way, so that proves less
        score += len(header) == width and not re.search(r"[\t;|,]", "".join(header))
    else:  # rows of gaps count too
        score = sum(len(row) == width for row in rows[first:]) + 2 * (len(header) >= width - 1)
    return score, -sum(1 for i in data for cell in rows[i] if width > 1 and _MISCUT.search(cell))
