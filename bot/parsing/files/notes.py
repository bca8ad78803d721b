"""The sentences that say what was guessed, left out or not found in a file."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from bot.errors import Refusal
from bot.languages import _, ngettext
from bot.parsing.files.cells import read_cell, split_unit
from bot.parsing.files.grid import Reading
from bot.parsing.number import SIGNS
from bot.text import listed, number, quote


def some(items: Iterable[str], most: int = 3) -> str:
    """List the first few items, and say whether there are others."""
    first = list(islice(items, most + 1))
    return listed(first if len(first) <= most else [*first[:most], _("others")])


def choose(wanted: str, names: Collection[str], *notes: str) -> str:
    """Find a column's or a sheet's name, in any case, or refuse with the names that there are."""
    typed = wanted.strip("\"'`“”").casefold().split()
    if found := [name for name in names if name.casefold().split() == typed]:
        return wanted if wanted in found else found[0]
    places = {"name": quote(wanted), "names": some(map(quote, names), 30)}
    raise Refusal("\n".join([_("I can't use {name}. Choose from {names}.", **places), *notes]))


def doubts(text: str, guess: str, mark: str) -> Iterator[str]:
    """Say how a cell that has two readings was read, and whether a column mixes signs."""
    if guess and (value := read_cell(split_unit(guess)[0], mark)):
        yield _("I read {cell} as {value}.", cell=quote(guess), value=number(value))
    signs = sorted(set(re.findall(SIGNS, text[:10_000])))
    signs += re.findall(r"(?m)^-?0[.,]\d*[1-9]$", text[:10_000])[:1] if signs == ["%"] else []
    if len(signs) > 1:
        yield _("{signs} are compared as written.", signs=some(map(quote, signs)))


def left_out(reading: Reading) -> Iterator[str]:
    """Count and name the stray cells, the rows and the columns that gave no numbers."""
    table = reading.table

    def placed(rows: Iterable[tuple[str, int]]) -> str:
        return some(f"{quote(text, 24)} ({_(table.row_word, number=row)})" for text, row in rows)

    everywhere = (stray for column in reading.columns for stray in column.strays.items())
    strays = [(cell, row) for cell, rows in everywhere for row in rows if row not in table.left_out]
    strays.sort(key=lambda stray: (not re.search(r"^[^#]+\d", stray[0]), stray[1]))  # "<0.5" first
    if strays:
        yield ngettext(
            "Skipped {count} cell that is not a number: {cells}.",
            "Skipped {count} cells that are not numbers: {cells}.",
            len(strays),
            cells=placed((cell, dict(reversed(strays))[cell]) for cell in dict(strays)),
        )
    if count := sum(column.gaps for column in reading.columns):
        yield ngettext("Skipped {count} gap.", "Skipped {count} gaps.", count)
    if count := len(table.left_out):
        at = placed((" ".join(filter(None, row)), n) for n, row in sorted(table.left_out.items()))
        yield ngettext("Left out {count} row: {at}.", "Left out {count} rows: {at}.", count, at=at)
    if table.unread:
        yield _("Not read as numbers: {names}.", names=some(map(quote, table.unread), 6))
