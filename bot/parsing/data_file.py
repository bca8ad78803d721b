"""An uploaded file to its minimums. It is judged by its content, never by its name."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.languages import N_, _, current_locale
from bot.parsing.address import address, parse_area
from bot.parsing.files.cells import NUMBER, TEXT
from bot.parsing.files.columns import Columns, read_columns
from bot.parsing.files.decoding import CODE_PAGES, decode
from bot.parsing.files.grid import FILLED, Box
from bot.parsing.files.minimums import Search
from bot.parsing.files.sources.records import json_grid
from bot.parsing.files.sources.text import text_grid
from bot.parsing.files.tables import Table, find_tables
from bot.parsing.files.words import says_missing
from bot.parsing.names import pick, sheet_note, unread_notes
from bot.parsing.number_list import choose_list
from bot.parsing.questions import Answers
from bot.parsing.reading import Reading, list_reading
from bot.text import quote

_LOWEST_SHOWN = 5
_BLANK, _COVER, _DATA = range(3)  # what a sheet may be worth
_BINARY_STARTS = b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF-", b"{\\rtf", b"\x1f\x8b"
_BROKEN_JSON = N_("That JSON is broken at line {line}, column {column}. Mend it, or send a CSV.")
_WEB_PAGE = N_(
    "That file is a web page or XML, whatever its name says. "
    "Open it in a spreadsheet, and save it as .xlsx or CSV."
)
_NO_HEADER = N_("That file has no header, so its numbers have no name. Leave out `column`.")
_NO_CELLS = N_("That file is not laid out in rows and columns. Leave out `range`.")
_MISSING_CODE = re.compile(r"(?<![\w.])(?:-\d+|9{2,})(?:[.,]\d+)?(?:[eE][-+]?\d+)?(?![\d%])")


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
        return _Sheet(box, options, answers).read(Reading())
    if options.column or options.cells:
        raise Refusal(_(_NO_HEADER if options.column else _NO_CELLS))
    return list_reading(choose_list(text, answers))


def _refusal(*sentences: str) -> Refusal:
    return Refusal("\n".join([*sentences, _("This works:"), "```\nname,score\nA,71\nB,58\n```"]))


def _as_text(data: bytes) -> str:
    text = decode(data, CODE_PAGES.get(current_locale(), "cp1252"))
    has_controls = len(re.findall(r"[\x01-\x08\x0e-\x1a]", text[:4000])) * 50 > len(text[:4000])
    is_mostly_zeros = len(text) < len(data) / 5 - 1
    if has_controls or is_mostly_zeros or data.startswith(_BINARY_STARTS):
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

    book, best = Workbook(data), None
    for name in [pick(sheet, book.names)] if sheet else book.visible or book.names:
        found = _Sheet(book.grid(name), options, answers)
        if not best or found.worth() > best[1].worth():
            best = name, found
        if found.worth() == _DATA:
            break
    if not best:
        raise _refusal(_("That file is empty."))
    others = [other for other in book.visible if other != best[0]]
    return best[1].read(Reading(sheet=best[0], other_sheets=others))


class _Sheet:
    """One grid, taken through the stages."""

    def __init__(self, whole: Box, options: Options, answers: Answers) -> None:
        self._options, self._answers = options, answers
        self._box = _cropped(whole, options.cells) if options.cells else whole
        tables, self._details = find_tables(self._box, answers)
        missing = _missing_codes(whole, tables)
        self._tables = [(table, read_columns(table, missing, answers)) for table in tables]
        for table, columns in self._tables if options.cells else ():
            _look_around(table, columns)

    def worth(self) -> int:
        """Say whether it has numbers, and more than a year, a version or numbered contents."""
        for table, columns in self._tables:
            for strip in (column.strip for column in columns.numeric):
                is_contents = columns.labels and strip.cells[:2] == ["1", "2"]
                if not is_contents and strip.kinds.count(NUMBER) >= (2 if table.header else 5):
                    return _DATA
        return _COVER if self._tables else _BLANK

    def read(self, reading: Reading) -> Reading:
        """Add the minimums, and all that was passed over."""
        notes = [sheet_note(reading.sheet, reading.other_sheets)] if reading.sheet else []
        chosen = self._chosen_name(notes)
        reading.unread += [] if chosen else self._box.grid.unread
        for table, columns in self._tables:
            if not chosen:
                reading.unread += columns.unread
                reading.mixed += columns.mixed
            if wanted := [column for column in columns.numeric if chosen in ("", column.name)]:
                search = Search(table, columns, self._answers)
                if found := search.minimums(wanted, _LOWEST_SHOWN if chosen else 1):
                    reading.tables[_range_of(table)] = found
                reading.left_out |= {row + 1: table.body.line(row) for row in search.left_out}
                reading.has_names |= bool(table.header or self._box.grid.names)
        if not reading.tables:
            cause = _("I found no column of numbers in that file.")
            if self._options.cells:
                cause = _(
                    "I found no column of numbers in {cells}.", cells=quote(self._options.cells)
                )
            raise _refusal(cause, *notes, *unread_notes(reading))
        reading.left_out |= {row + 1: line for row, line in self._lines_outside() if line}
        return reading

    def _chosen_name(self, notes: list[str]) -> str:
        """Number the columns that share a name, and find the one that was asked for."""
        seen, names = Counter[str](), []
        for _table, columns in self._tables:
            for place, column in enumerate(columns.numeric):
                seen[column.name] += 1
                number = f" ({seen[column.name]})" if seen[column.name] > 1 else ""
                names.append((column.name + number).strip())
                columns.numeric[place] = replace(column, name=names[-1])
        if not self._options.column or not names:
            return ""
        if names == [""]:
            raise Refusal(_(_NO_HEADER))
        return pick(self._options.column, names, *notes)

    def _lines_outside(self) -> Iterator[tuple[int, str]]:
        used = bytearray(self._box.rows.stop)
        for table, _columns in self._tables:
            for rows in table.body.rows, *(range(row, row + 1) for row in table.header):
                used[rows.start : rows.stop] = b"x" * len(rows)
        for run in self._box.runs(FILLED):
            yield from ((row, self._box.line(row)) for row in run if not used[row])
        for table in self._details:
            yield from ((row, table.body.line(row)) for row in table.body.rows)


def _cropped(box: Box, cells: str) -> Box:
    if box.grid.names:
        raise Refusal(_(_NO_CELLS))
    _sheet, rows, columns = parse_area(cells)
    return Box(
        box.grid, box.rows[rows.start : rows.stop], box.columns[columns.start : columns.stop]
    )


def _look_around(table: Table, columns: Columns) -> None:
    """Look above a range for the names that it lacks, and to its left for its labels."""
    body = table.body
    for place, column in enumerate([] if table.header else columns.numeric):
        names = replace(body, rows=range(body.rows.start)).down(column.index).of_kind(TEXT)
        columns.numeric[place] = replace(column, name=[column.name, *names][-1])
    beside = map(body.down, range(body.columns.start))
    columns.labels = columns.labels or [strip for strip in beside if NUMBER not in strip.kinds]


def _missing_codes(box: Box, tables: list[Table]) -> frozenset[float]:
    """Find the codes, such as -999, that a comment or a line around the data calls missing."""

    def is_data(row: int) -> bool:
        return NUMBER in box.across(row) and any(row in table.body.rows for table in tables)

    box = replace(box, columns=box.columns[:30])
    ends = () if box.grid.names else {*box.rows[:100], *box.rows[-10:]}
    lines = [*box.grid.comments, *(box.line(row) for row in ends if not is_data(row))]
    codes = _MISSING_CODE.findall("\n".join(filter(says_missing, lines)))
    return frozenset(float(code.replace(",", ".")) for code in codes)


def _range_of(table: Table) -> str:
    rows, columns = [*table.header, table.body.rows[0], table.body.rows[-1]], table.body.columns
    return f"{address(rows[0], columns[0])}:{address(rows[-1], columns[-1])}"
