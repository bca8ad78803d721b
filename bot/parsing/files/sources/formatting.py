"""What a sheet shows and calamine does not tell: errors, percentages, and hidden rows."""

import io
import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from xml.etree import ElementTree
from zipfile import ZipFile

from bot.errors import Refusal
from bot.languages import N_, _
from bot.parsing.address import column_index
from bot.parsing.files.cells import UNSAVED
from bot.parsing.files.grid import MOST_CELLS

PERCENT = "%"
_FAR_CELL = N_(
    "That sheet is too large for me, probably because of a stray cell far from the rest: {cell}. "
    "Clear it, or copy the table to a new sheet."
)
_END, _FORMULA, _STYLE, _ERROR, _ROW, _FORMAT = 0x0A, 0x06, 0xE0, 0x205, 0x208, 0x41E  # of .xls
_NUMBERS = 0x203, 0x27E, 0xBD  # the last holds several
_XLS_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}


@dataclass
class Formatting:
    """The hidden rows, and by row and column a text that a cell shows instead, or PERCENT."""

    hidden_rows: set[int] = field(default_factory=set)
    cells: defaultdict[int, dict[int, str]] = field(default_factory=partial(defaultdict, dict))


def formatting_of(data: bytes, sheet: int) -> Formatting:
    """Look through one sheet of a workbook."""
    if not data.startswith(b"PK"):
        with suppress(LookupError, ValueError, struct.error):  # too old, or stored in pieces
            return _of_xls(data, sheet)
        return Formatting()
    parts = ZipFile(io.BytesIO(data))
    if "content.xml" in parts.namelist():
        return _of_ods(parts.read("content.xml").decode(), sheet)
    return _of_xlsx(parts, sheet) if "xl/workbook.xml" in parts.namelist() else Formatting()


def _of_xlsx(parts: ZipFile, sheet: int) -> Formatting:
    def find(part: str, path: str) -> list[dict[str, str]]:
        xml = parts.read(part) if part in parts.namelist() else b"<none/>"
        return [element.attrib for element in ElementTree.fromstring(xml).iterfind(path)]

    link = next(v for k, v in find("xl/workbook.xml", ".//{*}sheet")[sheet].items() if "}id" in k)
    target = find("xl/_rels/workbook.xml.rels", f"*[@Id='{link}']")[0]["Target"]
    xml = parts.read("xl/" + target.removeprefix("/").removeprefix("xl/")).decode()
    if not re.search("<sheetData", xml):
        xml = re.sub(r"(</?)\w+:", r"\1", xml)  # some programs give every tag a prefix
    _check_extent(xml)
    codes = {f["numFmtId"]: f["formatCode"] for f in find("xl/styles.xml", "{*}numFmts/*")}
    percents = {"9", "10", *(n for n in codes if PERCENT in re.sub(r'".*?"|\\.', "", codes[n]))}
    styles = enumerate(find("xl/styles.xml", "{*}cellXfs/*"))
    in_percent = "|".join(str(i) for i, style in styles if style.get("numFmtId") in percents)

    hidden = (
        re.findall(r'<row (?=[^>]*hidden="[1t])[^>]*?\br="(\d+)', xml) if "hidden=" in xml else []
    )
    found = Formatting({int(row) - 1 for row in hidden})
    for sign, rest, text in [  # the sign spares most sheets the search
        (
            in_percent and ' s="',
            rf'(?![^>]* t="[^n])[^>]* s="(?:{in_percent})"[^>]*(?<!/)>',
            PERCENT,
        ),
        (' t="e"', r'[^>]* t="e"[^>]*>(?:<f[^>]*>(?:[^<]*</f>)?)?<v>(?P<error>[^<]*)', ""),
        ("<f", r'(?![^>]* t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>', UNSAVED),
    ]:
        pattern = r'<c(?=[^>]* r="([A-Z]+)(\d+))' + rest
        for cell in re.finditer(pattern, xml) if sign and sign in xml else ():
            found.cells[int(cell[2]) - 1][column_index(cell[1])] = text or cell["error"]
    return found


def _check_extent(xml: str) -> None:
    """Refuse a sheet whose empty cells, for which calamine makes room, would fill the memory."""
    filled = r'<c r="({})"[^>]*(?<!/)>'
    last = re.match("(?s).*" + filled.format(r"[A-Z]+(\d+)"), xml)
    if last and int(last[2]) > 300:
        letters = max(set(re.findall(r'<c r="([A-Z]+)\d+"[^>]*(?<!/)>', xml)), key=column_index)
        if int(last[2]) * (column_index(letters) + 1) > MOST_CELLS:
            widest = re.findall(filled.format(rf"{letters}\d+"), xml)[-1]
            raise Refusal(_(_FAR_CELL, cell=widest if len(letters) > 2 else last[1]))


def _of_ods(xml: str, sheet: int) -> Formatting:
    found, row, next_row, column = Formatting(), 0, 0, 0
    tags = r"<table:(table-row|table-cell|covered-table-cell)\b([^>]*)>(?:\s*<text:p>([^<]*))?"
    for element in re.finditer(tags, re.split(r"<table:table\s", xml)[sheet + 1]):
        tag, attributes, text = element.groups("")
        repeated = re.search(r'-repeated="(\d+)', attributes)
        times = int(repeated[1]) if repeated else 1
        if tag == "table-row":
            row, next_row, column = next_row, next_row + times, 0
            if re.search('visibility="(collapse|filter)', attributes):
                found.hidden_rows.update(range(row, next_row))
            continue
        changes = {'"percentage"': PERCENT, 'value-type="error"': text}
        shown = [change for sign, change in changes.items() if sign in attributes]
        if tag.startswith("covered") and "value-type" in attributes:
            shown = [""]
        for place in range(row, next_row) if shown else ():
            found.cells[place].update(dict.fromkeys(range(column, column + times), shown[-1]))
        column += times
    return found


def _of_xls(data: bytes, sheet: int) -> Formatting:
    book, *sheets = (start.start() for start in re.finditer(rb"\x09\x08.\0\0[\x05\x06]", data))
    percents, styles = {9, 10}, list[int]()
    for kind, (first, second, *_rest), body in _records(data, book):
        if kind == _FORMAT and b"%" in body[5:]:
            percents.add(first)
        styles += [second] if kind == _STYLE else []
    found = Formatting()
    for kind, (row, column, *rest), body in _records(data, sheets[sheet]):
        has_error = (kind == _ERROR and body[7]) or (kind == _FORMULA and body[6:14:7] == b"\2\xff")
        if kind == _ROW and body[12] & 0x20:
            found.hidden_rows.add(row)
        elif has_error:
            found.cells[row][column] = _XLS_ERRORS.get(body[6 if kind == _ERROR else 8], "#N/A")
        elif kind in (_FORMULA, *_NUMBERS):
            for place, style in enumerate(
                rest[:-3:3] if kind == _NUMBERS[-1] else rest[:1], column
            ):
                if styles[style] in percents:
                    found.cells[row][place] = PERCENT
    return found


def _records(data: bytes, at: int) -> Iterator[tuple[int, list[int], bytes]]:
    """Walk one part of an .xls. Give each record's kind, and its body in 16-bit words and bytes."""
    while at + 4 <= len(data) and (head := struct.unpack_from("<HH", data, at))[0] != _END:
        body, at = data[at + 4 : at + 4 + head[1]], at + 4 + head[1]
        if len(body) >= 4:
            yield head[0], list(struct.unpack_from(f"<{len(body) // 2}H", body)), body
