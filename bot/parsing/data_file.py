"""An uploaded file to columns of numbers. It is judged by its content, never by its name."""

import json
import re

from bot.errors import Refusal
from bot.parsing.cells import is_number, is_text
from bot.parsing.columns import Column, Reading, read_columns
from bot.parsing.encoding import decode
from bot.parsing.json_table import json_table
from bot.parsing.number import COMMA
from bot.parsing.number_list import parse_list
from bot.parsing.rows import NOTHING, find_delimiter, split_rows
from bot.parsing.table import Table, find_table
from bot.text import plain

MOST_BYTES = 10 * 1024 * 1024

_EXAMPLE = "A file such as this one works:\n```\nname,score\nA,71\nB,58\n```"
_BINARY_KINDS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook, a document or a zip archive",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "an image",
    (b"%PDF-",): "a PDF",
    (b"{\\rtf",): "a rich-text document",
}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f\ufffd]")


def read_file(data: bytes) -> Reading:
    """Read a list, a table or JSON, or raise a Refusal that says what to do."""
    text = _as_text(data)
    if not text.strip():
        raise Refusal(f"That file is empty. {_EXAMPLE}")
    if re.match(r"\s*+(?://.*+\s*+)*+[\[{]", text) and (reading := _read_json(text)):
        return reading
    if "\n" not in text.strip() and not text.startswith("sep="):
        return _read_one_line(text)
    return _read_table(text)


def _as_text(data: bytes) -> str:
    kind = next((kind for starts, kind in _BINARY_KINDS.items() if data.startswith(starts)), None)
    text = "" if kind else decode(data)
    top = text[:4000]
    if not kind and (len(_CONTROL.findall(top)) > len(top) / 50 or len(text) < len(data) / 5 - 1):
        kind = "a binary file"
    if kind:
        raise Refusal(
            f"That is {kind}, and I read only text. Put the numbers in a spreadsheet, save it as "
            "CSV (File → Save As), and send that."
        )
    if text.startswith("```"):  # copied from a chat or a README
        text = "\n" + text.partition("\n")[2].rstrip().removesuffix("```")
    return text


def _read_json(text: str) -> Reading | None:
    """Read text that starts with a bracket. None if it is a table whose title does."""
    text = re.sub(r"\A(?:\s*//.*)+", lambda comment: "\n" * comment[0].count("\n"), text)
    try:
        return _with_numbers(json_table(text), COMMA)
    except RecursionError:
        raise Refusal(f"That JSON is nested too deep. {_EXAMPLE}") from None
    except json.JSONDecodeError as error:
        if re.match(r"""\s*(\[\s*)?\{\s*["']""", text):
            raise Refusal(
                f"That JSON is broken at line {error.lineno:,}, column {error.colno:,}: "
                f"{plain(error.msg)}. Mend it there, or save the data as CSV."
            ) from None
    is_list = re.match(r"[\s\[({]+[-+.\d]", text) and text.rstrip().endswith(("]", "}"))
    return Reading([Column(parse_list(text))]) if is_list else None


def _read_one_line(text: str) -> Reading:
    if not re.search(r"\d", text):
        return _with_numbers(None, COMMA)
    return Reading([Column(parse_list(text))])


def _read_table(text: str) -> Reading:
    if declared := re.match(r'(?i)"?sep=([^\n"])"?\1*\n', text):  # Excel's hint
        delimiter, text = declared[1], text[declared.end() - 1 :]
    else:
        delimiter = find_delimiter(text)
    top = [line.strip() for line in text.split("\n", 50)[:50] if line.strip()]
    if delimiter == NOTHING and any(map(is_text, top)) and not re.search(r"[^-+.,;\d\s]", text):
        return Reading([Column(parse_list(text))])  # some lines have several numbers
    table = find_table(split_rows(text, delimiter))
    if table and delimiter == COMMA and not declared and all(map(is_number, top)):
        table.notes.append(
            "I read the commas as separators. If they are inside the numbers, "
            "add a first line that reads `sep=;`."
        )
    return _with_numbers(table, delimiter)


def _with_numbers(table: Table | None, delimiter: str) -> Reading:
    reading = read_columns(table, delimiter) if table else Reading([])
    if not reading.columns:
        reasons = "".join(f"\n{note[:500]}" for note in reading.notes[:5])
        raise Refusal(f"I found no column of numbers in that file.{reasons}\n{_EXAMPLE}")
    return reading
