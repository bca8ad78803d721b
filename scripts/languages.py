"""Bring every `.po` file up to date with the source: `make languages`.

`make languages ARGS=it` also begins a file for Italian.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot import __version__
from bot.languages.catalog import FOLDER

SOURCE = FOLDER.parent
_MARKERS = {"_": 1, "N_": 1, "ngettext": 2}  # and how many of their arguments are the message
_TAG = "# Translators: "


def extract() -> Catalog:
    """Collect every message, with the files that use it and any notes for translators.

    Babel's own extractor reads tokens, and loses a message that is nested in another's places.
    """
    template = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        place = [(path.relative_to(SOURCE.parent).as_posix(), 0)]
        for forms, note in _messages(ast.parse(text), text.splitlines(), ""):
            key = forms[0] if len(forms) == 1 else forms
            template.add(key, locations=place, auto_comments=[note] if note else [])
    return template


def _messages(node: ast.AST, lines: list[str], note: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Find the messages in some code. A note covers all of the statement or item below it."""
    note = _note_above(lines, getattr(node, "lineno", 1)) or note
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _MARKERS:
        forms = node.args[: _MARKERS[node.func.id]]
        if all(isinstance(form, ast.Constant) for form in forms):
            yield tuple(map(ast.literal_eval, forms)), note
    for child in ast.iter_child_nodes(node):
        yield from _messages(child, lines, note)


def _note_above(lines: list[str], line_number: int) -> str:
    comment = ""
    for line in map(str.strip, reversed(lines[: line_number - 1])):
        if line.startswith(_TAG):
            return line.removeprefix(_TAG) + comment
        if not line.startswith("#"):
            break
        comment = line.removeprefix("#") + comment
    return ""


def update(path: Path, template: Catalog) -> int:
    """Rewrite one file, and count the messages that it still lacks."""
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file)
    else:
        about = "# Say here who translated this file, and who has reviewed it."
        catalog = Catalog(path.stem, header_comment=about, project="Basecase", fuzzy=False)
        catalog.version = __version__
        catalog.revision_date = catalog.creation_date
        catalog.last_translator = catalog.language_team = catalog.msgid_bugs_address = "none"
    catalog.update(template, update_creation_date=False)
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes "50% off" for a format string
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    forms = ((m, m.string if m.pluralizable else [m.string]) for m in catalog if m.id)
    return sum(message.fuzzy or not all(strings) for message, strings in forms)


def main() -> None:
    """Update each file, and say what is left to translate."""
    template = extract()
    new = {FOLDER / f"{code.replace('-', '_')}.po" for code in sys.argv[1:]}
    for path in sorted({*FOLDER.glob("*.po"), *new}):
        print(f"{path.name}: {update(path, template)} of {len(template)} messages to translate")


if __name__ == "__main__":
    main()
