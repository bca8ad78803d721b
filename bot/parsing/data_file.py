"""An uploaded file to its minimums. It is judged by its content, never by its name."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.languages import N_, _, current_locale
from bot.parsing.address import address, parse_area
from bot.parsing.files.cells import NUMBER, TEXT
from bot.parsing.files.columns import Columns, read_columns
from bot.parsing.files.decoding import CODE_PAGES, decode
from bot.parsing.files.grid import Box
from bot.parsing.files.minimums import find_minimums
from bot.parsing.files.sources.records import json_grid
from bot.parsing.files.sources.text import text_grid
from bot.parsing.files.tables import Table, find_tables
from bot.parsing.files.words import says_missing
from bot.parsing.names import pick, sheet_note, unread_note
from bot.parsing.number_list import choose_list
from bot.parsing.questions import Answers
from bot.parsing.reading import Reading, list_reading
from bot.text import quote

_LOWEST_SHOWN = 5
_BINARY_STARTS = b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF-", b"{\\rtf", b"\x1f\x8b"
_BROKEN_JSON = N_("That JSON is broken at line {line}, column {column}. Mend it, or send a CSV.")
_WEB_PAGE = N_(
    "That file is a web page or XML, whatever its name says. "
    "Open it in a spreadsheet, and save it as .xlsx or CSV."
)
_NO_HEADER = N_("That file has no header, so its numbers have no name. Leave out `column`.")
_NO_CELLS = N_("That file is not laid out in rows and columns. Leave out `range`.")
_MISSING_CODE = re.compile(r"(?<![\w.])(?:-\d+|9{2,})(?:\.\d+)?(?:[eE][-+]?\d+)?(?![\d%])")


@dataclass(frozen=True)
class Options:
    """The part of a file that a person asked about."""

    column: str = ""
    sheet: str = ""
    cells: str = ""


def read_file(data: bytes, options: Options, answers: Answers) -> Reading:
    """Read a list, a table, JSON or a workbook, or raise a Question or a Refusal."""
    sheet = options.sheet or (parse_area(options.cells).sheet if options.cells else "")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _read_workbook(data, sheet, options, answers)
    if sheet:
        raise Refusal(_("That file is not a workbook, so it has no sheets. Leave out `sheet`."))
    text = _as_text(data)
    if box := _grid(text, answers):
        return _read(box, _tables(box, options, answers), options, answers, Reading())
    if options.column or options.cells:
        raise Refusal(_(_NO_HEADER if options.column else _NO_CELLS))
    return list_reading(choose_list(text, answers))


def _refusal(*sentences: str) -> Refusal:
    return Refusal("\n".join([*sentences, _("This works:"), "```\nname,score\nA,71\nB,58\n```"]))


def _as_text(data: bytes) -> str:
    text = (
        ""
        if data.startswith(_BINARY_STARTS)
        else decode(data, CODE_PAGES.get(current_locale(), "cp1252"))
    )
    has_controls = len(re.findall(r"[\x01-\x08\x0e-\x1a]", text[:4000])) * 50 > len(text[:4000])
    if has_controls or len(text) < len(data) / 5 - 1 or data.startswith(_BINARY_STARTS):
        raise _refusal(_("That is an image or a binary file. If it is data, save it as CSV."))
    if re.match(r"(?i)\s*(<([!?]|html|table|meta|head|body|div|style)|MIME-Version)", text):
        raise Refusal(_(_WEB_PAGE))
    if text.startswith("```"):  # copied from a chat or a README
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    if not text.strip():
        raise _refusal(_("That file is empty."))
    return text


def _grid(text: str, answers: Answers) -> Box | None:
    """Give None for a list, which is read as if it were typed."""
    if re.match(r"\s*+(?://.*+\s*+)*+[\[{]", text):
        try:
            return json_grid(text)
        except RecursionError:
            raise _refusal(_("That JSON is nested too deep.")) from None
        except json.JSONDecodeError as error:  # it may be a Python list, or a title in brackets
            if re.match(r"""\s*(\[\s*)?\{\s*["']""", text):
                raise Refusal(_(_BROKEN_JSON, line=error.lineno, column=error.colno)) from None
        if re.match(r"[\s\[({]+[-+.\d]", text) and text.rstrip().endswith(("]", "}")):
            return None
    is_one_line = "\n" not in text.strip()
    return None if is_one_line and re.search(r"\d", text) else text_grid(text, answers)


def _read_workbook(data: bytes, sheet: str, options: Options, answers: Answers) -> Reading:
    """Read the sheet that was asked for, or the first with more than a cover has."""
    from bot.parsing.files.sources.workbook import Workbook  # few files need its library

    book, tried = Workbook(data), []
    for name in [pick(sheet, book.names)] if sheet else book.visible or book.names:
        box = book.grid(name)
        tried.append((name, box, _tables(box, options, answers)))
        if is_found := any(_is_more_than_a_cover(*pair) for pair in tried[-1][2]):
            break
    if not tried:
        raise _refusal(_("That file is empty."))
    name, box, tables = tried[-1] if is_found else max(tried, key=lambda each: bool(each[2]))
    others = [other for other in book.visible if other != name]
    return _read(box, tables, options, answers, Reading(sheet=name, other_sheets=others))


def _is_more_than_a_cover(table: Table, columns: Columns) -> bool:
    """Say whether a table has more than a year, a version or numbered contents."""
    strips = [column.strip for column in columns.numeric]
    strips = [s for s in strips if not (columns.labels and s.cells[:2] == ["1", "2"])]
    return any(strip.kinds.count(NUMBER) >= (2 if table.header else 5) for strip in strips)


def _tables(whole: Box, options: Options, answers: Answers) -> list[tuple[Table, Columns]]:
    box = whole
    if options.cells:
        if whole.grid.names:
            raise Refusal(_(_NO_CELLS))
        area = parse_area(options.cells)
        box = Box(
            whole.grid,
            whole.rows[area.rows.start : area.rows.stop],
            whole.columns[area.columns.start : area.columns.stop],
        )
    tables = find_tables(box, answers)
    missing = _missing_codes(whole, tables)
    found = [(table, read_columns(table, missing, answers)) for table in tables]
    return [_with_surroundings(*pair) for pair in found] if options.cells else found


def _with_surroundings(table: Table, columns: Columns) -> tuple[Table, Columns]:
    """Look above a range for the names that it lacks, and to its left for its labels."""
    body = table.body
    for place, column in enumerate(columns.numeric if not table.header else ()):
        above = replace(body, rows=range(body.rows.start)).down(column.index)
        names = [above.cell(row) for row in above.rows_with(TEXT)]
        columns.numeric[place] = replace(column, name=names[-1] if names else column.name)
    beside = map(body.down, range(body.columns.start))
    columns.labels = columns.labels or [strip for strip in beside if NUMBER not in strip.kinds]
    return table, columns


def _missing_codes(box: Box, tables: list[Table]) -> frozenset[float]:
    """Find the codes, such as -999, that a comment or a line around the data calls missing."""

    def is_data(row: int) -> bool:
        return any(row in table.body.rows for table in tables) and NUMBER in box.across(row)

    rows = {*box.rows[:60], *box.rows[-10:]} if len(box.columns) < 100 else box.rows[:10]
    lines = [*box.grid.comments, *(" ".join(box.row(row)) for row in rows if not is_data(row))]
    return frozenset(
        float(code) for x in lines if says_missing(x) for code in _MISSING_CODE.findall(x)
    )


def _read(
    box: Box,
    tables: list[tuple[Table, Columns]],
    options: Options,
    answers: Answers,
    reading: Reading,
) -> Reading:
    notes = [sheet_note(reading.sheet, reading.other_sheets)] if reading.sheet else []
    tables.sort(key=lambda pair: -sum(c.strip.kinds.count(NUMBER) for c in pair[1].numeric))
    names = _tell_names_apart([columns for _table, columns in tables])
    if options.column and names == [""]:
        raise Refusal(_(_NO_HEADER))
    chosen = pick(options.column, names, *notes) if options.column and names else None
    reading.unread = (
        [] if chosen else [*box.grid.unread, *(x for _t, c in tables for x in c.unread)]
    )
    for table, columns in tables:
        if wanted := [column for column in columns.numeric if chosen in (None, column.name)]:
            found, left_out = find_minimums(
                table, columns, wanted, _LOWEST_SHOWN if chosen else 1, answers
            )
            body = table.body
            corners = (
                address([*table.header, body.rows[0]][0], body.columns[0]),
                address(body.rows[-1], body.columns[-1]),
            )
            reading.tables |= {":".join(corners): found} if found else {}
            reading.left_out |= {row + 1: _line(body, row) for row in left_out}
            reading.has_names |= bool(table.header or box.grid.names)
    if not reading.tables:
        notes += [unread_note(reading.unread)] if reading.unread else []
        cause = _("I found no column of numbers in that file.")
        if options.cells:
            cause = _("I found no column of numbers in {range}.", range=quote(options.cells))
        raise _refusal(cause, *notes)
    if not options.cells:
        reading.left_out |= {row + 1: _line(box, row) for row in _rows_outside(box, tables)}
    return reading


def _tell_names_apart(tables: list[Columns]) -> list[str]:
    seen = Counter[str]()
    for columns in tables:
        for place, column in enumerate(columns.numeric):
            seen[column.name] += 1
            if seen[column.name] > 1:
                columns.numeric[place] = replace(
                    column, name=f"{column.name} ({seen[column.name]})".strip()
                )
    return [column.name for columns in tables for column in columns.numeric]


def _rows_outside(box: Box, tables: list[tuple[Table, Columns]]) -> list[int]:
    used = bytearray(len(box.rows))
    for table, _columns in tables:
        top, bottom = [*table.header, table.body.rows.start][0], table.body.rows.stop
        used[top:bottom] = b"x" * (bottom - top)
    unused = (row for run in re.finditer(b"\0+", used) for row in range(*run.span()))
    return [row for row in unused if _line(box, row)]


def _line(box: Box, row: int) -> str:
    return " ".join(filter(None, replace(box, columns=box.columns[:30]).row(row)))
