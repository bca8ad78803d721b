"""A table's cells to numbers, a column at a time."""

import re
from collections import Counter
from decimal import Decimal
from itertools import chain, filterfalse, islice

from bot.errors import Refusal
from bot.languages import _
from bot.parsing.files.cells import Row, is_amount, is_gap, read_cell, split_unit
from bot.parsing.files.grid import ROW, Cells, Column, Reading, Table
from bot.parsing.files.header import LABEL_HEADING
from bot.parsing.files.notes import doubts
from bot.parsing.files.summaries import take_out_totals
from bot.parsing.lists.refusals import MOST_NUMBERS, TOO_MANY
from bot.parsing.number import COMMA, POINT, decimal_mark, writes_decimal_commas

_EITHER_WAY = re.compile(r"(?m)^[^\d\n.,]*[1-9]\d{0,2}([.,])\d{3}[^\d\n.,]*$")  # 1,234 or 1.234
_TO_BARE = str.maketrans(COMMA, POINT, "$€£%")


def read_columns(table: Table, delimiter: str = COMMA) -> Reading:
    """Read each column in which there are fewer than two different strays to a number."""
    texts = {index: table[index].getvalue() for index in sorted(table)}
    lines = {i: (line[0] for line in re.finditer(r".+", text)) for i, text in texts.items()}
    tops = {index: list(islice(filterfalse(is_gap, lines[index]), 30)) for index in texts}
    shown = {i: decimal_mark(texts[i]) for i in tops if any(map(is_amount, tops[i][:5]))}
    usual = COMMA if COMMA in shown.values() else POINT if POINT in shown.values() else None
    columns, marks, seen, room = dict[int, Column](), dict[int, str](), Counter[str](), MOST_NUMBERS
    height = max((len(cells.rows) for cells in table.values()), default=0)
    for index, top in tops.items():
        name = " ".join("".join(table.names[index : index + 1])[:200].split())
        if not name and len(table) > 1 and table.row_word == ROW:
            name = _("column {number}", number=index + 1)
        marks[index], guess = _mark(texts[index], shown.get(index), delimiter, usual)
        column = _read(table[index], marks[index], top, room)
        is_mixed = column.unit and any(map(is_amount, column.strays))  # kg beside g
        if len(column.strays) < 2 * len(column.values) and not is_mixed:
            seen[name] += 1
            column.name = f"{name} ({seen[name]})" if seen[name] > 1 else name
            column.gaps = height - len(column.values) - sum(map(len, column.strays.values()))
            column.doubts = [*doubts(texts[index], guess, marks[index])]
            columns[index], room = column, room - len(column.values)
        elif column.values or not top or any(map(is_amount, top)):  # plain words need no note
            sample = ", ".join(dict.fromkeys([*top[:1], *islice(column.strays, 1)]))
            table.unread.append(": ".join(filter(None, [name, sample])))
    take_out_totals(table, columns)
    _weigh_left_out(table, columns, marks)
    filled = {index: top for index, top in tops.items() if len(table[index].rows) * 2 > height}
    found = [column for column in columns.values() if column.values]  # some had only a total
    return Reading(found, table, [table[i] for i in _labels(filled, columns)])


def _weigh_left_out(table: Table, columns: dict[int, Column], marks: dict[int, str]) -> None:
    """Find the lowest number in the rows left out, and in strays such as "<0.5" or "2.8 b"."""
    rows, cut = table.left_out.items(), max(table, default=0) + 2  # a row's length if -1,200 is cut
    whole = ((i, cell, n, row) for n, row in rows for i, cell in enumerate(row) if i in columns)
    joined = ((i, ",".join(r[i : i + 2]), n, r) for n, r in rows if len(r) == cut for i in columns)
    strays = ((i, cell, at[0], [cell]) for i in columns for cell, at in columns[i].strays.items())
    for index, cell, number, row in chain(whole, joined, strays):
        value = read_cell(split_unit(cell.lstrip("<≤~≈ "))[0], marks[index])
        if value is not None and value < columns[index].lowest_left_out[0]:
            columns[index].lowest_left_out = value, number, row


def _read(cells: Cells, mark: str, top: Row, room: int) -> Column:
    units = [unit for cell in top if (unit := split_unit(cell)[1]) is not None]
    column = Column([], unit=(unit := max(units, key=units.count, default="")))
    values, rows = column.values, iter(cells.rows)
    # Most cells are this plain, and there may be a million, so take them in runs. 0 needs no unit.
    plain = rf"[$€£]?-?\d{{1,99}}(?:[{mark}]\d{{1,99}})? ?{re.escape(unit) or '[%€]?'}\n"
    runs = re.finditer(rf"((?:{plain}|0\n|0[{mark}]0+\n){{1,999}})|(.*)\n", cells.getvalue())
    for run, cell in (found.groups("") for found in runs):
        if run:
            values += map(Decimal, run.replace(unit, "").translate(_TO_BARE).split())
            column.row_numbers.extend(islice(rows, run.count("\n")))
        elif is_gap(cell):
            next(rows)
        elif cell.endswith(unit) and (one := read_cell(cell.removesuffix(unit), mark)) is not None:
            values.append(one)
            column.row_numbers.append(next(rows))
        else:
            column.strays.setdefault(cell, []).append(row := next(rows))
            if len(column.strays) > 2 * len(values) + 1000 or (row > 50_000 and not values):
                break  # it is a column of text
        if len(values) > room:
            raise Refusal(_(TOO_MANY))
    return column


def _mark(text: str, shown: str | None, delimiter: str, usual: str | None) -> tuple[str, str]:
    """Choose a column's decimal mark. Also return a cell that could be read with either."""
    if shown or delimiter == COMMA or not (found := _EITHER_WAY.search(text)):
        return shown or POINT, ""
    has_whole_numbers = re.search(r"(?m)^-?\d+$", text)
    if delimiter != ";" and (usual or not writes_decimal_commas()):
        return usual or POINT, found[0] if usual == COMMA else ""
    if found[1] == POINT:  # beside 950, 1.200 is more likely a whole number too
        return usual or (COMMA if has_whole_numbers else POINT), found[0]
    # Decimals that are written without padding do not have three places ten times running.
    return POINT if has_whole_numbers and text.count(COMMA) >= 10 else COMMA, found[0]


def _labels(tops: dict[int, Row], numeric: dict[int, Column]) -> list[int]:
    """Choose up to two columns that say whose a row is: varied text, or else a time or an id."""
    texts = [index for index, top in tops.items() if top and index not in numeric]
    varied = [index for index in texts if len(set(tops[index])) * 4 > len(tops[index]) * 3]
    first = [index for index in islice(numeric, 1) if LABEL_HEADING.match(numeric[index].name)]
    return varied[:2] or first or texts[:1]
