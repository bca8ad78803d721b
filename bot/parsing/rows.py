"""Text to rows of cells: finding what separates them, and splitting there."""

import csv
import io
import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bot.parsing.cells import is_number

Row = list[str]

SPACES, NOTHING = " ", "\n"  # for columns that are lined up, and for a single column
SAMPLE_ROWS = 300
_LONGEST_SAMPLE = 100_000  # characters
_DELIMITERS = ("\t", ";", "|", ",", SPACES, NOTHING)  # of two that fit as well, the first wins
_WORD = re.compile(r'"[^"]*"|\S+')
# Signs of a wrong split: a cell that holds several numbers, or the tail of one, as in 1,05.
_MISCUT = re.compile(r"\d +[-+]?\d+$|\S  +[-+]?\d+$|^0\d+$")


def find_delimiter(text: str) -> str:
    """Choose the delimiter that best makes the text look like a table of numbers."""
    sample = [line for line in _sample(text) if line.strip() and not is_comment(line)]
    return max(_DELIMITERS, key=lambda delimiter: _fit(sample, delimiter))


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    """Yield every row as a spreadsheet would show it, empty ones too, with its cells trimmed."""
    if delimiter == SPACES:
        return map(_splitter_for_spaces(_sample(text)), _lines(text))
    if delimiter == NOTHING:
        return ([line.strip().strip('"')] for line in _lines(text))
    rows: Iterable[Row]
    if '"' in text and _quotes_are_closed(text, delimiter):
        rows = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
    else:  # a line at a time, so that a stray quote cannot swallow the rows below it
        rows = (_split_line(line, delimiter) for line in _lines(text))
    return (list(map(str.strip, row)) for row in rows)


def is_comment(text: str) -> bool:
    """Say whether a line, or its first cell, opens a comment. "#7" and "#N/A" are cells."""
    return text.startswith(("# ", "##", "//", "% "))


def _lines(text: str) -> Iterator[str]:
    return io.StringIO(text, newline="\n")


def _sample(text: str) -> list[str]:
    """Take the top of the text: enough rows to judge by, and fewer if they are very long."""
    sample: list[str] = []
    size = 0
    for line in islice(_lines(text), SAMPLE_ROWS):
        sample.append(line if len(line) <= _LONGEST_SAMPLE else line[:_LONGEST_SAMPLE] + "\n")
        size += len(line)
        if size > _LONGEST_SAMPLE and len(sample) >= 5:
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
    if not data:
        return 0, 0
    width, score = Counter(len(rows[index]) for index in data).most_common(1)[0]
    first = next(index for index in data if len(rows[index]) == width)
    if first and sum(map(bool, header := rows[first - 1])) >= min(width, 2):
        if delimiter in (SPACES, NOTHING):  # any line splits this way, so that proves less
            score += len(header) == width and not re.search(r"[\t;|,]", "".join(header))
        else:
            score += 2 * (len(header) >= width - 1)
    miscut = (_MISCUT.search(cell) for index in data for cell in rows[index] if width > 1)
    return score, -sum(map(bool, miscut))


def _words(line: str) -> Row:
    return [word.strip('"') for word in _WORD.findall(line)] if '"' in line else line.split()


def _splitter_for_spaces(sample: list[str]) -> Callable[[str], Row]:
    """Split at spaces, allowing for names of several words and for gaps that are left blank."""
    data = [line for line in sample if _is_mostly_data(line)]
    counts = Counter(len(_words(line)) for line in data)
    spans = _spans(data) if sum("  " in line.strip() for line in data) * 2 > len(data) else []
    if len(spans) < min(counts, default=0):  # the columns are not lined up
        spans = []
    width = len(spans) or min(counts, default=0)
    one_word_cells = max(counts, default=0) <= width

    def split(line: str) -> Row:
        words = _words(line)
        if not words or is_comment(line) or (len(words) == width and one_word_cells):
            return words if not is_comment(line) else [line.strip()]
        if len(phrases := re.split(r"\s{2,}", line.strip())) == width > 1 and spans:
            return phrases
        if spans:
            return _by_position(line, spans)
        label = len(words) - width + 1
        if width > 1 and label > 1 and not any(map(is_number, words[:label])):
            return [" ".join(words[:label]), *words[label:]]  # "New York 12 5"
        return words

    return split


def _is_mostly_data(line: str) -> bool:
    """Tell a row from a title or a note, which would hide the gutters between the columns."""
    words = _words(line)[:100]
    numbers = sum(map(is_number, words))
    return (
        numbers > 0 and (numbers * 2 >= len(words) or "  " in line.strip()) and not is_comment(line)
    )


def _spans(lines: list[str]) -> list[range]:
    """Find the stretches of a line that columns occupy, between gutters that nearly all leave."""
    ink = Counter(i for line in lines for word in _WORD.finditer(line) for i in range(*word.span()))
    stray = len(lines) // 20
    mask = "".join("#" if ink[i] > stray else " " for i in range(max(ink) + 1))
    return [range(*found.span()) for found in re.finditer("#+", mask)]


def _by_position(line: str, spans: list[range]) -> Row:
    cells: list[list[str]] = [[] for _ in spans]
    for word in _WORD.finditer(line):
        after = bisect(spans, (word.start() + word.end()) // 2, key=lambda span: span.start)
        overlaps = {
            index: min(word.end(), spans[index].stop) - max(word.start(), spans[index].start)
            for index in range(max(after - 1, 0), min(after + 1, len(spans)))
        }
        cells[max(overlaps, key=overlaps.__getitem__)].append(word[0].strip('"'))
    return [" ".join(words) for words in cells]
