"""JSON as a table: a list of numbers, of records or of rows, or an object that holds them."""

import json
from typing import Any

from bot.parsing.table import Table, check_size, find_table
from bot.text import listed, quote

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
    if nested:
        used = [max(nested, key=lambda key: len(nested[key]))]
        table = _from_list(nested[used[0]])
    elif any(lists.values()):
        table, used = _from_columns(lists), list(lists)
    elif len(objects) == 1:
        used = list(objects)
        table = _from_object(objects[used[0]])
    else:
        return _from_list(list(data.values()))
    if table and (others := [quote(key) for key in data if key not in set(used)]):
        shown = [*others[:10], f"{len(others) - 10:,} more"] if len(others) > 10 else others
        table.notes.append(f"Skipped {listed(shown)}, beside the data.")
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
