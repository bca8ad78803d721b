"""The answer of /min and /minfile."""

import re
from collections import defaultdict

from bot.languages import _, ngettext
from bot.parsing.files.grid import Column, Reading
from bot.parsing.files.notes import some
from bot.text import Exact, as_many_as_fit, number, plain, quote
from bot.views.answer import TEXT_LIMIT, Answer

_NUMBERS_SHOWN = 10
_ROOM_FOR_WARNINGS = 700
_ROOM_FOR_NOTES = 1000


def minimum_answer(reading: Reading, minimums: list[Exact], lowest: list[int]) -> Answer:
    """Give each column's minimum, and enough about what was read for a misreading to show.

    Args:
        reading: The columns.
        minimums: One for each.
        lowest: Where one column was asked for, the indexes of its lowest values, in order.
    """
    if len(reading.columns) == 1:
        lines, details = _one_column(reading, minimums[0], lowest)
    else:
        lines, details = _several_columns(reading, minimums)
    warnings = _lower_values(reading, minimums)
    notes = [f"-# {note}" for note in reading.notes]
    whole = "\n".join([*lines, *warnings, *details, *notes])
    if len(whole) <= TEXT_LIMIT:
        return Answer(whole)
    below = as_many_as_fit(warnings, _ROOM_FOR_WARNINGS, "\n")
    below += as_many_as_fit([*details, *notes], _ROOM_FOR_NOTES, "\n")
    below.append(_("That is as much as fits here. All of it is in the file."))
    shown = as_many_as_fit(lines, TEXT_LIMIT - len("\n".join(below)), "\n")
    report = re.sub(r"(?m)^-# |\*\*", "", whole)
    return Answer("\n".join(shown + below), {"minimums.txt": report.encode()})


def _several_columns(reading: Reading, minimums: list[Exact]) -> tuple[list[str], list[str]]:
    pairs = zip(reading.columns, minimums, strict=True)
    lines = [_column_line(reading, column, smallest) for column, smallest in pairs]
    if not any(reading.table.names):  # it may be one list that was wrapped to fit a page
        lines.insert(0, _("The minimum is **{value}**", value=number(min(minimums))))
    total = sum(len(column.values) for column in reading.columns)
    columns = ngettext("{count} column", "{count} columns", len(minimums))
    return lines, [f"-# {columns} · {_numbers_read(total)}"]


def _one_column(
    reading: Reading, smallest: Exact, lowest: list[int]
) -> tuple[list[str], list[str]]:
    column = reading.columns[0]
    values = column.values
    first = "; ".join([*map(number, values[:_NUMBERS_SHOWN]), "…"][: len(values)])
    read_as = _("Read as: {numbers}", numbers=first)
    line = _column_line(reading, column, smallest)
    if not column.name:
        line = _("The minimum is **{value}**", value=number(smallest)) + _unit(column)
    if len(lowest) < 2 and column.name:
        return [line], [f"-# {_numbers_read(len(values))} {read_as}"]
    if len(lowest) < 2:
        found = f"{_numbers_read(len(values))} {_where_in_list(reading, column, smallest)}"
        return [line], [found, f"-# {read_as}"]
    ranks = [
        f"{rank}. {number(values[index])}{_unit(column)} · {_whose(reading, column, index)}"
        for rank, index in enumerate(lowest, 1)
    ]
    # The empty line keeps what follows out of the last item.
    return [line], [_("The lowest values:"), *ranks, "", f"-# {_numbers_read(len(values))}"]


def _numbers_read(count: int) -> str:
    return ngettext("{count} number read.", "{count} numbers read.", count)


def _where_in_list(reading: Reading, column: Column, smallest: Exact) -> str:
    place = _whose(reading, column, column.values.index(smallest))
    if (times := column.values.count(smallest)) == 1:
        # Translators: {place} is "item 2" or "row 2".
        return _("It occurs once: {place}.", place=place)
    return ngettext(
        "It occurs {count} time, first: {place}.",
        "It occurs {count} times, first: {place}.",
        times,
        place=place,
    )


def _column_line(reading: Reading, column: Column, smallest: Exact) -> str:
    whose = _whose(reading, column, column.values.index(smallest))
    if ties := column.values.count(smallest) - 1:
        # Translators: other rows share the minimum. {row} is "Bob (row 3)" or "row 3".
        whose = ngettext(
            "{row}, tied with {count} other", "{row}, tied with {count} others", ties, row=whose
        )
    return f"{quote(column.name, 60)}: **{number(smallest)}**{_unit(column)} · {whose}"


def _whose(reading: Reading, column: Column, index: int) -> str:
    """Write "Bob (row 3)", or "row 3" where the row has no name, date or time."""
    row = column.row_numbers[index] if column.row_numbers else index + 1
    place = _(reading.table.row_word, number=row)
    # A column of years names the other columns' rows, but not its own.
    labels = [cells.at(row) for cells in reading.labels]
    labels = [label for label in labels if label and label != str(column.values[index])]
    return f"{', '.join(map(_as_typed, labels))} ({place})" if labels else place


def _as_typed(text: str) -> str:
    """Show a label as ordinary text, unless it would have to be escaped."""
    shown = plain(text, 30)
    return quote(text, 30) if "\\" in shown else shown


def _unit(column: Column) -> str:
    return f" {plain(column.unit)}" if column.unit else ""


def _lower_values(reading: Reading, minimums: list[Exact]) -> list[str]:
    """Warn of each row or cell that was left out, and holds a value below its column's minimum."""
    rows = defaultdict[tuple[int, str], list[str]](list)
    for column, smallest in zip(reading.columns, minimums, strict=True):
        value, row, cells = column.lowest_left_out
        if value < smallest:
            name = f" ({quote(column.name)})" if len(minimums) > 1 else ""
            rows[row, " ".join(filter(None, cells))].append(number(value) + name)
    return [
        "⚠️ "
        + ngettext(
            "I left out row {number}, {text}, which holds a lower value: {values}.",
            "I left out row {number}, {text}, which holds lower values: {values}.",
            len(values),
            number=row,
            text=quote(text, 30),
            values=some(values),
        )
        for (row, text), values in sorted(rows.items())
    ]
