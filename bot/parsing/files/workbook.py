"""An .xlsx, .xls or .ods workbook, read into the same rows as text is."""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import SheetVisibleEnum, load_workbook

from bot.errors import Refusal
from bot.languages import N_, _
from bot.parsing.files.notes import choose, some
from bot.text import quote

_ONLY_SHEET = N_("I read the sheet {name}.")
_OTHER_SHEETS = N_("I read the sheet {name}. With `sheet`, you can pick {names}.")
_NO_WORKBOOK = N_("That is no workbook, or is damaged, or has a password. Please save it as CSV.")


def sheets(data: bytes, wanted: str) -> Iterator[tuple[Iterator[list[str]], str]]:
    """Yield the wanted sheet, or each visible one: its rows, and a note that names it."""
    try:
        book = load_workbook(io.BytesIO(_with_errors_as_text(data) if data[:2] == b"PK" else data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in [choose(wanted, book.sheet_names)] if wanted else shown:
            others = some((quote(other) for other in shown if other != name), 10)
            note = _(_OTHER_SHEETS if others else _ONLY_SHEET, name=quote(name), names=others)
            sheet = book.get_sheet_by_name(name)
            margin = [""] * (sheet.start or (0, 0))[1]  # so that columns keep their numbers
            rows = ([*margin, *map(_cell, row)] for row in sheet.iter_rows())
            del sheet  # so that its memory is freed once its rows are read
            yield rows, note
    except (Refusal, MemoryError, GeneratorExit):
        raise
    except BaseException:  # a panic in compiled code is no Exception
        raise Refusal(_(_NO_WORKBOOK)) from None


def _with_errors_as_text(data: bytes) -> bytes:
    """Mark an .xlsx's error cells, such as #DIV/0!, as text. calamine reads them as empty."""
    old, copy = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    if not any(b' t="e"' in old.read(name) for name in old.namelist() if "/worksheets/" in name):
        return data
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b' t="e"', b' t="str"'))
    return copy.getvalue()


def _cell(value: object) -> str:
    text = f"{value:.15g}" if (is_float := type(value) is float) else str(value).strip()
    # A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3. The zero keeps 1.234 from being 1234.
    return text + "0" if is_float and text[-4:-3] == "." and "e" not in text else text
