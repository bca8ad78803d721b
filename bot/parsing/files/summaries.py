"""The two kinds of summary that are left out: totals, and a short block set apart at the end."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import isclose

from bot.parsing.files.cells import Row, filled_width, holds_numbers
from bot.parsing.files.grid import Column, Line, Table
from bot.parsing.files.header import Shape

_TOTAL = re.compile(
    r"(?i)tota|sum\b|summ[ae]\b|suma\b|somm[ae]|gesamt|razem|celkem|összes|yhteensä|toplam|jumlah"
    "|tổng|σύνολο|итог|всего|сумма|разом|усього|कुल|รวม|計|计|합계|소계"
)
_FIGURE = re.compile(
    r"(?i)\b(?:totals?|sum|count|average|avg|mean|median|min|minimum|max|maximum|std|stdev|summe"
    r"|gesamt|durchschnitt|mittelwert|moyenne|promedio|m[eé]dia|среднее|итого|平均|평균)\b|(?<=\D):"
)


def possible_totals(lines: list[Line], shape: Shape) -> Iterator[tuple[Line, bool]]:
    """Yield the rows that do not look like the others, and with False those that end a block."""
    is_near = bool(lines) and lines[0][0] < 50_000  # further down, speed matters more
    for line, below in pairwise([*(lines if is_near else lines[-5:]), (0, [], -1)]):
        labels = [line[1][index] for index in shape.labels[:3] if index < len(line[1])]
        ends_block = below[2] != line[2] or not any(below[1][1:])
        if not (shape.begins_alike(line[1]) and all(labels)) or _TOTAL.search(" ".join(labels)):
            yield line, True
        elif ends_block and is_near and labels and not re.search(r"\d", labels[0]):  # no date
            yield line, False


def take_out_totals(table: Table, columns: dict[int, Column]) -> None:
    """Remove the rows that sum their block, the rows since an earlier total, or all rows above."""
    totals, running = list[int](), {index: array("d", [0]) for index in columns}
    for (number, row, block), is_unlike in table.suspects:
        places, matches, terms = dict[int, int](), dict[int, str](), 0
        says_so = _TOTAL.search(" ".join(row)) is not None
        for index in filter(columns.__contains__, range(len(row))):
            values, rows, sums = columns[index].values, columns[index].row_numbers, running[index]
            if number not in rows[(end := bisect_left(rows, number)) : end + 1]:
                continue
            places[index], floats = end, map(float, values[len(sums) - 1 : end])
            sums[-1:] = array("d", accumulate(floats, initial=sums[-1]))
            starts = (bisect_left(rows, top) for top in (0, block, *totals))
            # A total may be a cent out. If it says what it is, its last digit may be out by one.
            last_digit = 10.0 ** -len(str(values[end]).partition(".")[2])
            error = 1.1 * last_digit if says_so or (is_unlike and last_digit == 0.01) else 1e-7
            for start in (s for s in starts if end - s >= (1 if says_so else 2) and values[end]):
                if isclose(sums[end] - sums[start], values[end], abs_tol=error):
                    matches[index] = str(values[end]).replace(".", "").strip("-0")
                    terms = max(terms, end - start)
        is_beyond_chance = len("".join({*matches.values()})) >= (2 if terms > 2 else 4)  # digits
        is_in_most = len(matches) * 2 > len(places)
        if matches and [says_so, is_unlike, is_beyond_chance, is_in_most].count(True) >= 2:
            totals, table.left_out[number] = [*totals[-20:], number], row
            for index, place in places.items():
                del columns[index].values[place], columns[index].row_numbers[place]


def footer_start(last: list[Line], shape: Shape) -> int:
    """Find where the last rows stop being data. An empty row or a lack of cells parts them."""
    end = len(last)
    for start, (number, row, block) in reversed([*enumerate(last)][-20:]):
        if block != number - 1 and (start < end - 1 or filled_width(row) >= shape.width):
            continue
        above = [line[1] for line in last[:start][-300:] if holds_numbers(line[1])]
        rows = [line[1] for line in last[start:end] if holds_numbers(line[1])] or [row]
        unlike = [bool(above) and _is_unlike(row, above, shape) for row in rows]
        if all(unlike) or (sum(unlike) * 2 >= len(rows) and _FIGURE.search(" ".join(rows[0]))):
            end = start
        elif block == number - 1:
            break
    return end


def _is_unlike(row: Row, above: list[Row], shape: Shape) -> bool:
    """Say whether a row is prose, or alone in being labelled with a word, a figure or a colon."""
    labels = ["".join(r[shape.lead : shape.lead + 1]) for r in (row, *above)]
    kinds = [(label[:1].isalpha(), not label, _FIGURE.findall(label)) for label in labels]
    spaces = [label.count(" ") for label in labels]
    is_sentence = spaces[0] > max(1, *spaces[1:]) and not labels[0].split()[-1].istitle()
    return is_sentence or kinds[0] not in kinds[1:] or bool(shape.over_numbers(row)[1])
