"""Rows to one table: its header, its data, and the rows that are no part of it."""

from collections.abc import Iterator
from itertools import chain, groupby

from bot.parsing.files.cells import Row, filled_width, holds_numbers, is_amount, is_comment, is_gap
from bot.parsing.files.grid import Line, Table
from bot.parsing.files.header import Shape, find_header
from bot.parsing.files.summaries import footer_start, possible_totals


def find_table(rows: Iterator[Row], *, has_row_names: bool = False) -> Table:
    """Find the data and its names. The table is empty if no row holds a number."""
    head, run = _read_head(rows)  # the layout is judged from these, and the rest are streamed
    if not run:
        return Table([])
    shape = Shape(head[run.start : run.stop])
    at, names = find_header(head, run, shape)
    start = at + 1 if names else at
    has_units = names and start < run.start and shape.is_units(head[start])
    start += 1 if has_units and not (shape.labels and shape.begins_alike(head[start])) else 0
    # A header that is a cell short leaves the first column unnamed, unless the labels come last.
    has_row_names |= [head[index][0] for index in run[:2]] in (["0", "1"], ["1", "2"])
    has_row_names |= 0 not in shape.units or shape.width - 1 in shape.units
    table = Table(["", *names] if has_row_names and len(names) == shape.width - 1 else names)
    table.left_out = {i + 1: row for i, row in enumerate(head[:start]) if any(row) and i != at}
    below: Iterator[tuple[int, Row]] = enumerate(chain(head[start:], rows), start + 1)
    data = list(filter(holds_numbers, head[start:]))  # it may be one list, wrapped to fit a page
    is_ragged = len(data) == 1 or sum(len(row) == shape.length for row in data) * 3 <= len(data) * 2
    if not names and is_ragged and all(is_gap(c) or is_amount(c) for row in data for c in row):
        below, shape = ((n, [cell]) for n, row in below for cell in row if cell), Shape([["0"]])
    _gather(table, below, shape, names)
    return table


def _read_head(rows: Iterator[Row]) -> tuple[list[Row], range]:
    """Read a few hundred rows with numbers, and find the unbroken run that holds the most."""
    head, wanted, run, most, first, numbers = list[Row](), 300, range(0), 0, 0, 0
    for row in rows:
        head.append(row)
        if holds_numbers(row):
            wanted, numbers = wanted - 1 - len(row) // 30, numbers + sum(map(is_amount, row))
            run, most = (range(first, len(head)), numbers) if numbers >= most else (run, most)
        else:
            first, numbers = len(head), 0
        if (wanted <= 0 and len(head) > 5) or len(head) == 30_000:
            break
    return head, run


def _gather(table: Table, rows: Iterator[tuple[int, Row]], shape: Shape, header: Row) -> None:
    """Sort the rows below the header, a batch at a time. The last few may be a footer."""
    lines, block, is_opening = list[Line](), 0, False
    for number, row in rows:
        if not any(row):
            block, is_opening = number, is_opening or any(holds_numbers(r[1]) for r in lines[-9:])
            continue
        if is_opening and row != header and shape.opens_a_table(row):
            table.left_out.update(line for line in chain([(number, row)], rows) if any(line[1]))
            break
        is_opening = is_opening and row != header and not holds_numbers(row)
        lines.append((number, row, block))
        if len(lines) == 300:  # larger batches keep the garbage collector busy
            _place(table, lines[:-100], shape, header)
            del lines[:-100]
    _place(table, lines[: (end := footer_start(lines, shape))], shape, header)
    table.left_out.update(line[:2] for line in lines[end:])


def _place(table: Table, lines: list[Line], shape: Shape, header: Row) -> None:
    """Leave out repeated headers, comments, and rows whose cells do not fit the columns."""
    width, kept = max(shape.length, filled_width(table.names)), list[Line]()
    for number, row, block in lines:
        extra = len(row) - width  # a row may be short, or end in a remark
        is_misfit = extra and (holds_numbers(row[width:]) or not holds_numbers(row))
        if is_misfit or row == header or is_comment(row[0]):
            cut = 1 + extra if extra > 0 and not shape.is_clean_data(row) else 1  # "Lee, Bo,5"
            table.left_out[number] = [" ".join(row[:cut]), *row[cut:]]
        else:
            kept.append((number, row[:width] if extra else row, block))
    table.suspects += possible_totals(kept, shape)
    for _length, alike in groupby(kept, key=lambda line: len(line[1])):  # so none needs padding
        numbers, cells, _blocks = zip(*alike, strict=True)
        for index, texts in enumerate(zip(*cells, strict=True)):
            table.add(index, numbers, texts)
