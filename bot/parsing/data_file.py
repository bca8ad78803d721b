"""An uploaded file to columns of numbers. It is judged by its content, never by its name."""

import json
import re
from dataclasses import replace

from bot.errors import Refusal
from bot.languages import N_, _, current_locale
from bot.parsing.files.cells import is_number
from bot.parsing.files.columns import read_columns
from bot.parsing.files.decoding import CODE_PAGES, decode
from bot.parsing.files.grid import Cells, Column, Reading
from bot.parsing.files.json_table import json_table
from bot.parsing.files.notes import choose, left_out
from bot.parsing.files.rows import NOTHING, find_delimiter, split_rows
from bot.parsing.files.table import find_table
from bot.parsing.number_list import parse_list

_BROKEN_JSON = N_("That JSON is broken at line {line}, column {column}. Mend it, or send a CSV.")
_COMMAS = N_("I read the commas as separators. If they are decimal, add a first line `sep=;`.")
_BINARY_STARTS = b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF-", b"{\\rtf", b"\x1f\x8b"


def read_file(data: bytes, column: str = "", sheet: str = "") -> Reading:
    """Read a list, a table, JSON or a workbook, or raise a Refusal that says what to do."""
    is_workbook = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    if sheet and not is_workbook:
        raise Refusal(_("That file is not a workbook, so it has no sheets. Leave out `sheet`."))
    reading = _read_workbook(data, sheet) if is_workbook else _read_text(_as_text(data))
    if column and (named := {found.name: found for found in reading.columns if found.name}):
        reading.columns, reading.table.unread = [named[choose(column, named, *reading.notes)]], []
    doubts = [*dict.fromkeys(doubt for found in reading.columns for doubt in found.doubts)]
    reading.notes += [*doubts[:3], *left_out(reading)]
    if not reading.columns:
        raise _refusal(_("I found no column of numbers in that file."), *reading.notes)
    return reading


def _refusal(*sentences: str) -> Refusal:
    return Refusal("\n".join([*sentences, _("This works:"), "```\nname,score\nA,71\nB,58\n```"]))


def _read_workbook(data: bytes, sheet: str) -> Reading:
    from bot.parsing.files.workbook import sheets  # few files need its library

    best = Reading([])
    for rows, note in sheets(data, sheet):
        reading = replace(read_columns(find_table(rows)), notes=[note])
        first = next(iter(reading.table.values()), Cells()).getvalue()
        columns = reading.columns[1 if reading.labels and first.startswith("1\n2\n") else 0 :]
        if any(len(c.values) >= (2 if any(reading.table.names) else 5) for c in columns):
            return reading  # and not a cover, with a year, a version or numbered contents on it
        best = best if best.columns else reading
    return best


def _as_text(data: bytes) -> str:
    text = decode(data, CODE_PAGES.get(current_locale(), "cp1252"))
    is_binary = len(re.findall(r"[\x01-\x08\x0e-\x1a]", text[:4000])) * 50 > len(text[:4000])
    if is_binary or data.startswith(_BINARY_STARTS) or len(text) < len(data) / 5 - 1:
        raise _refusal(_("That is an image or a binary file. If it is data, save it as CSV."))
    if text.startswith("```"):  # copied from a chat or a README
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    if not text.strip():
        raise _refusal(_("That file is empty."))
    return text


def _read_text(text: str) -> Reading:
    if re.match(r"\s*+(?://.*+\s*+)*+[\[{]", text):
        try:
            return read_columns(json_table(text))
        except RecursionError:
            raise _refusal(_("That JSON is nested too deep.")) from None
        except json.JSONDecodeError as error:  # it may be a Python list, or a title in brackets
            if re.match(r"""\s*(\[\s*)?\{\s*["']""", text):
                raise Refusal(_(_BROKEN_JSON, line=error.lineno, column=error.colno)) from None
        if re.match(r"[\s\[({]+[-+.\d]", text) and text.rstrip().endswith(("]", "}")):
            return Reading([Column(parse_list(text))])
    declared = re.match(r'(?i)"?sep=([^\n"])"?\1*(?=\n)', text)  # Excel's hint
    if not declared and "\n" not in text.strip():
        return Reading([Column(parse_list(text))] if re.search(r"\d", text) else [])
    are_numbers = all(map(is_number, re.findall(r"\S.*", text[:5000])[:50]))
    delimiter = declared[1] if declared else find_delimiter(text)
    if delimiter == NOTHING and not are_numbers and not re.search(r"[^-+.,;\d\s]", text):
        return Reading([Column(parse_list(text))])  # some lines have several numbers
    is_from_r = re.match(r'".*"\n"\d+"', text) is not None  # R quotes the numbers of its rows
    rows = split_rows(text[declared.end() :] if declared else text, delimiter)
    reading = read_columns(find_table(rows, has_row_names=is_from_r), delimiter)
    return replace(reading, notes=[_(_COMMAS)] if delimiter == "," and are_numbers else [])
