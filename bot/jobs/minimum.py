"""The work of /min and /minfile."""

import io
import zipfile
from dataclasses import replace
from heapq import nsmallest

from bot.parsing.data_file import read_file
from bot.parsing.files.cells import split_unit
from bot.parsing.files.grid import Column, Reading
from bot.text import Exact
from bot.views.answer import Answer
from bot.views.minimum import minimum_answer
from bot.views.trace_buttons import show_find_min
from engine import find_min

MOST_BYTES = 10 * 1024 * 1024
LIGHT_BYTES = 100_000  # up to here, a file takes a small part of a second
_LIGHT_UNPACKED_BYTES = 2_000_000  # and so does a workbook's XML
_LOWEST_SHOWN = 5


def list_job(values: list[Exact]) -> Answer:
    """Find the minimum of a list."""
    return replace(_minimums(Reading([Column(values)])), controls=show_find_min(values))


def file_job(data: bytes, column: str = "", sheet: str = "") -> Answer:
    """Find the minimum of each numeric column of a file, or the lowest few of one column."""
    try:
        return _minimums(read_file(data, column, sheet), _LOWEST_SHOWN if column else 0)
    finally:
        split_unit.cache_clear()  # nothing of a person's file is kept


def unpacks_small(data: bytes) -> bool:
    """Say whether a file of up to LIGHT_BYTES is small work: a workbook may hold far more."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return True
    return sum(part.file_size for part in parts) <= _LIGHT_UNPACKED_BYTES


def _minimums(reading: Reading, ranks: int = 0) -> Answer:
    values = reading.columns[0].values
    lowest = nsmallest(ranks, range(len(values)), key=values.__getitem__)
    return minimum_answer(reading, [find_min(column.values) for column in reading.columns], lowest)
