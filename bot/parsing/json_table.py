"""JSON as a table: a list of numbers, of records or of rows, or an object that holds them."""

import json
from itertools import islice
from typing import Any

from bot.parsing.cells import is_number
from bot.parsing.table import Table, check_size, find_table
from bot.text import count, listed, quote

# Numbers stay as they were written, so that none passes through a float.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
_WORDS = {None: "", True: "true", False: "false"}


def json_table(text: str) -> Table | None:
    """Read one JSON value, or one to a line. None if it holds nothing.

    Raises:
        json.JSONDecodeError: It is not JSON.
        RecursionError: It is nested absurdly deep.
    """
    try:
        data = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or "\n" not in text:
            raise
        try:
            data = [_DECODER.decode(line) for line in text.split("\n") if line.strip()]
        except json.JSONDecodeError:
            raise error from None
    return _from_object(data) if isinstance(data, dict) else _from_list(data)


def _from_list(items: list[Any]) -> Table | None:
    if any(isinstance(item, dict) for item in items):
        if lists := [item for item in items if isinstance(item, list)]:  # [{"page": 1}, [...]]
            table = _from_list(max(lists, key=_numbers_in))
            return _noting(table, f"Skipped {count(len(items) - 1, 'item')} beside the data.")
        return _from_records(items)
    if items and all(isinstance(item, list) for item in items):
        return find_table([_cell(value) for value in row] for row in items)
    return _from_columns({"": items})


def _from_object(data: dict[str, Any]) -> Table | None:
    # pandas writes a column as {"0": 5, "1": 7}.
    lists = {
        key: list(value.values()) if isinstance(value, dict) else value
        for key, value in data.items()
        if isinstance(value, list) or (isinstance(value, dict) and all(map(str.isdecimal, value)))
    }
    nested = {k: v for k, v in lists.items() if any(isinstance(i, dict | list) for i in v)}
    objects = {key: value for key, value in data.items() if isinstance(value, dict)}
    flat = {key: items for key, items in lists.items() if key not in nested}
    richest = max(nested, key=lambda key: _numbers_in(nested[key]), default=None)
    if richest is not None and _numbers_in(nested[richest]) >= _numbers_in(flat):
        table, used = _from_list(nested[richest]), [richest]
    elif _numbers_in(flat):
        table, used = _from_columns(flat), list(flat)
    elif len(objects) == 1:
        used = list(objects)
        table = _from_object(objects[used[0]])
    else:
        return _from_list(list(data.values()))
    others = sorted(data.keys() - used)
    shown = [*map(quote, others[:10]), *[f"{len(others) - 10:,} more"] * (len(others) > 10)]
    return _noting(table, f"Skipped {listed(shown)}, beside the data.") if others else table


def _numbers_in(value: Any) -> int:
    """Count a value's numbers, as far as is needed to tell the data from what surrounds it."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return sum(map(_numbers_in, islice(items, 300)))
    return isinstance(value, str) and is_number(value)


def _noting(table: Table | None, note: str) -> Table | None:
    if table:
        table.notes.append(note)
    return table


def _from_columns(columns: dict[str, list[Any]]) -> Table:
    length = max(map(len, columns.values()))
    check_size(len(columns), 1)
    cells = [[_cell(value) for value in values] for values in columns.values()]
    return Table(list(columns), cells, range(1, length + 1), "item")


def _from_records(records: list[Any]) -> Table:
    columns: dict[str, list[str]] = {}
    length = len(records)

    def add(index: int, name: str, value: Any) -> None:
        if isinstance(value, dict):
            for key, inner in value.items():
                add(index, f"{name}.{key}" if name else key, inner)
            return
        if name not in columns:
            check_size(len(columns) + 1, length)
            columns[name] = [""] * length
        columns[name][index] = _cell(value)

    for index in range(length):
        add(index, "", records[index])
        records[index] = None  # a record takes far more memory than its cells
    return Table(list(columns), list(columns.values()), range(1, length + 1), "record")


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return "[…]" if isinstance(value, list | dict) else _WORDS[value]
