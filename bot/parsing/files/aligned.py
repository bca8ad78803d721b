"""Splitting at spaces, where a name may have several words and a gap may be left blank."""

import re
from bisect import bisect
from collections import Counter

from bot.parsing.files.cells import Row, is_comment, is_number

_WORD = re.compile(r'"[^"]*"|\S+(?: [(\[][^\d\s]+[)\]])?')  # a unit stays with its name
_phrases = re.compile(r"\S+(?:\s\S+)*").findall  # what wider gaps part


class SpaceSplitter:
    """Learns a table's columns from some of its lines, then splits any line."""

    def __init__(self, sample: list[str]) -> None:
        data = list(filter(_is_mostly_data, sample))
        padded = [line for line in data if "  " in line.strip()]
        if is_padded := len(padded) * 2 > len(data):  # then "Page 1 of 2" is not a row
            data = [line for line in data if line in padded or all(map(is_number, line.split()))]
        counts = {len(_words(line)) for line in data} or {0}
        self._spans: list[range] = []
        if is_padded:
            # One line may be a stray across a gutter, or the only one that fills a column.
            choices = _spans(data, len(data) // 20), _spans(data, 0)
            cuts = [[cell for line in data for cell in _by_position(line, s)] for s in choices]
            spans = choices[sum(map(is_number, cuts[1])) > sum(map(is_number, cuts[0]))]
            self._spans = spans if len(spans) >= min(counts) else []  # or they are not lined up
        self._width = len(self._spans) or min(counts)
        self._one_word_cells = max(counts) <= self._width
        # Where every gutter is wide, a single space is inside a cell: "Store 1    5500".
        phrases = list(map(_phrases, data))
        if len({*map(len, phrases)}) == 1 and len(phrases[0]) > 1:
            cells = [cell for row in phrases for cell in row if " " in cell]
            if any(len(_phrases(line)) == len(phrases[0]) for line in sample if line not in data):
                cells = [cell for cell in cells if not is_number(cell)]  # a header allows "5 500"
            are_whole = not any(all(map(is_number, cell.split())) for cell in cells)
            if are_whole and self._width != len(phrases[0]):
                self._width, self._spans, self._one_word_cells = len(phrases[0]), [], False

    def __call__(self, line: str) -> Row:
        """Split one line."""
        if is_comment(line):
            return [line.strip()]
        if not (words := _words(line)) or (len(words) == self._width and self._one_word_cells):
            return words
        if len(phrases := _phrases(line)) == self._width > 1:
            return phrases
        if self._spans:
            is_prose = len(phrases) == 1 and len(words) > 1 and not all(map(is_number, words))
            is_prose &= len(line) - len(line.lstrip()) < self._spans[0].stop  # names are indented
            return phrases if is_prose else _by_position(line, self._spans)
        label = len(words) - self._width + 1
        if self._width > 1 and label > 1 and not any(map(is_number, words[:label])):
            return [" ".join(words[:label]), *words[label:]]  # "New York 12 5"
        return words


def _by_position(line: str, spans: list[range]) -> Row:
    cells = [""] * len(spans)
    for word in _WORD.finditer(line):
        start, end = word.span()
        after = bisect(spans, (start + end) // 2, key=lambda span: span.start)
        near = range(max(after - 1, 0), min(after + 1, len(spans)))
        index = max(near, key=lambda i: min(end, spans[i].stop) - max(start, spans[i].start))
        if start > spans[-1].stop + 1:
            cells.append(word[0])
        else:
            cells[index] += " " + word[0].strip('"')
    return list(map(str.strip, cells))


def _words(line: str) -> Row:
    is_plain = '"' not in line and "(" not in line and "[" not in line
    return line.split() if is_plain else [word.strip('"') for word in _WORD.findall(line)]


def _is_mostly_data(line: str) -> bool:
    """Tell a row from a title or a note, which would hide the gutters between the columns."""
    words = _words(line)[:100]
    numbers = sum(map(is_number, words))
    is_padded = "  " in line.strip() and all(cell.count(" ") < 6 for cell in _phrases(line))
    return numbers > 0 and (numbers * 2 >= len(words) or is_padded) and not is_comment(line)


def _spans(lines: list[str], strays: int) -> list[range]:
    """Find the stretches that columns occupy, between gutters that all but `strays` lines leave."""
    ink = Counter(i for line in lines for word in _WORD.finditer(line) for i in range(*word.span()))
    mask = "".join("#" if ink[i] > strays else " " for i in range(max(ink) + 1))
    return [range(*found.span()) for found in re.finditer("#+", mask)]
