"""The answer of /min and /minfile."""

from bot.parsing.columns import Column, Reading
from bot.text import Exact, as_many_as_fit, count, number
from bot.views.answer import TEXT_LIMIT, Answer
from engine import find_min

_NUMBERS_SHOWN = 10
_ROOM_FOR_NOTES = 1200


def minimum_answer(reading: Reading, minimums: list[Exact]) -> Answer:
    """Give each column's minimum, and enough about what was read for a misreading to show."""
    if len(reading.columns) == 1:
        lines = _list_lines(reading.columns[0], minimums[0], reading.row_word)
    else:
        total = sum(len(column.values) for column in reading.columns)
        lines = [f"The minimum of each of **{len(minimums):,} columns**, from {total:,} numbers:"]
        if not reading.has_names:  # it may be one list that was wrapped to fit a page
            lines.insert(0, f"The minimum is **{number(find_min(minimums))}**")
        for column, smallest in zip(reading.columns, minimums, strict=True):
            row = column.row_numbers[column.values.index(smallest)]
            times = column.values.count(smallest)
            where = f"{reading.row_word} {row:,}" + (f" and {times - 1:,} more" * (times > 1))
            lines.append(f"- {column.name}: **{number(smallest)}** ({where})")
        lines.append("")  # or the notes would join the last item

    notes = [f"-# {note}" for note in reading.notes]
    whole = "\n".join(lines + notes).rstrip()
    if len(whole) <= TEXT_LIMIT:
        return Answer(whole)
    notes = as_many_as_fit(notes, _ROOM_FOR_NOTES, "\n")
    shown = as_many_as_fit(lines, TEXT_LIMIT - 100 - len("\n".join(notes)), "\n") + notes
    shown.append("That is as much as fits here. All of it is in the file.")
    report = "\n".join(lines + reading.notes).replace("**", "")
    return Answer("\n".join(shown), {"minimums.txt": report.encode()})


def _list_lines(column: Column, smallest: Exact, row_word: str) -> list[str]:
    values = column.values
    index, times = values.index(smallest), values.count(smallest)
    place = f"item {index + 1:,}"
    if column.row_numbers and (row_word, column.row_numbers[index]) != ("item", index + 1):
        place = f"in {row_word} {column.row_numbers[index]:,}"
    source = f" from {column.name}" if column.name else ""
    found = f"It is {place}, and occurs once"
    if times > 1:
        found = f"It occurs {times:,} times, first {place if 'in ' in place else 'as ' + place}"
    first = "; ".join(map(number, values[:_NUMBERS_SHOWN]))
    return [
        f"The minimum is **{number(smallest)}**",
        f"{count(len(values), 'number')} read{source}. {found}.",
        f"-# Read as: {first}{'; …' if len(values) > _NUMBERS_SHOWN else ''}",
    ]
