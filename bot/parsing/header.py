"""Where a table's data starts, and which row above it holds the names."""

import re
from collections import Counter

from bot.parsing.cells import Row, holds_numbers, is_comment
from bot.parsing.shape import Shape

_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|.{0,4}(?:[%°$€£¥/²³µ]|000).{0,4}|[kmcdµn]?[mgslwv]|deg.*|k?wh|[kh]?pa|k?hz"
    r"|(sec(ond)?|min(ute)?|hour|day|unit|met(er|re)|gram|volt|lb|pc)s?|[kmg]b|h|k|ft|in|ppm"
    r"|m?bar|celsius|percent|usd|eur|gbp"
)
_NEARBY = 50  # rows; to look further from each row would make a long file take quadratic time


def find_start(rows: list[Row], run: range, shape: Shape) -> int:
    """Find the first row of data, going up from a run of it until something ends the table."""
    start = next((index for index in run if shape.is_data(rows[index])), run.start)
    for index in range(start, min(start + 5, run.stop)):  # details may run on into such a header
        if _is_numbered_header(rows, index, shape):
            return index + 1
        if shape.is_clean_data(rows[index]) and (
            _has_names_above(rows, index, shape) or shape.has_usual_label(rows[index])
        ):
            break
    is_title = len(rows[start]) < shape.width and not shape.has_usual_label(rows[start])
    if is_title and start + 1 in run and not any(map(shape.is_names, _rows_above(rows, start))):
        start += 1  # "Sales 2025"
    return _extend_upwards(rows, start, shape)


def _extend_upwards(rows: list[Row], start: int, shape: Shape) -> int:
    """Take in the data above an empty row, a stray cell or a repeated header."""
    occurrences, strays = Counter(map(tuple, rows[:start])), 0
    for index in reversed(range(start)):
        row = rows[index]
        occurrences[tuple(row)] -= 1
        if not any(row) or is_comment(row[0]):
            continue
        if shape.is_names(row) and len(row) >= shape.width:
            if not occurrences[tuple(row)]:
                strays += 1
                if strays > _NEARBY or not _is_stray(rows, index, shape):  # it is the header
                    while start > index + 1 and _belongs(rows[start - 1], shape):
                        start -= 1
                    return start
            start = index
        elif holds_numbers(row) and _is_numbered_header(rows, index, shape):
            return index + 1
        elif shape.is_clean_data(row):
            start = index
    return start


def _rows_above(rows: list[Row], index: int) -> list[Row]:
    nearby = rows[max(0, index - _NEARBY) : index]
    return [row for row in nearby if any(row) and not is_comment(row[0])]


def _has_names_above(rows: list[Row], index: int, shape: Shape) -> bool:
    return index > 0 and any(rows[index - 1]) and shape.is_names(rows[index - 1])


def _is_numbered_header(rows: list[Row], index: int, shape: Shape) -> bool:
    below = [row for row in rows[index + 1 : index + 21] if holds_numbers(row)]
    has_names = _has_names_above(rows, index, shape)
    return shape.is_numbered_names(rows[index], below, has_names_above=has_names)


def _belongs(row: Row, shape: Shape) -> bool:
    """Below a header, rows of gaps and rows with a stray cell are data. A few units are not."""
    fits = len(row) >= shape.width and (shape.is_data(row) or not shape.words(row))
    return fits or not any(row)


def _is_stray(rows: list[Row], index: int, shape: Shape) -> bool:
    """Tell a stray cell, as in "B,absent", from a header below some details, as in "Rows,4"."""
    row, above = rows[index], _rows_above(rows, index)
    if shape.words(row) > 1 or not above:
        return False
    names = [other for other in above if len(other) >= shape.width and shape.is_names(other)]
    data = [other for other in above if shape.is_clean_data(other)]
    # No column is called "<0.5". Nor does a header begin as the data does, as "Alice,absent" would.
    is_value = any(re.match(r"[<>~≈≤≥#].", cell) for cell in shape.over_numbers(row))
    has_telling_label = shape.has_usual_label(row) and (
        (re.search(r"\d|^[A-Z]$", row[0]) or "".join(shape.over_numbers(row)).islower())
        and not all(map(shape.has_usual_label, names))
    )
    if names and (is_value or has_telling_label):
        return True
    if shape.width == 1:
        return bool(data)
    usual = [other for other in data if shape.has_usual_label(other)]
    return any(rows[index - 1]) and len(usual) >= (1 if names else 2)


def find_header(above: list[Row], shape: Shape) -> tuple[int, Row] | None:
    """Choose the names from the rows just above the data, passing over units and titles."""
    candidates: list[tuple[tuple[int, ...], int, Row]] = []
    for index in [index for index, row in enumerate(above) if any(row)][:-4:-1]:
        names, commented = above[index], is_comment(above[index][0])
        if commented:  # "# x y"
            names = [names[0].lstrip("#/% "), *names[1:]]
            names = names[0].split() if len(names) == 1 else names
        if candidates and holds_numbers(names) and not shape.is_names(names):  # details
            break
        if commented and not len(names) == shape.width > 1:
            continue
        if shape.is_names(names) or (index == len(above) - 1 and shape.is_data(names)):
            cells = [cell for cell in shape.over_numbers(shape.aligned(names)) if cell]
            is_units = sum(map(bool, map(_UNIT.fullmatch, cells))) * 2 >= len(cells)
            merit = not commented, len(set(cells)), not is_units, index
            candidates.append((merit, index, shape.aligned(names)))
        if candidates and index and not any(above[index - 1]):  # what is further up is set apart
            break
    return max(candidates)[1:] if candidates else None
