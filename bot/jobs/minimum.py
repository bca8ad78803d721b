"""The work of /min and /minfile."""

import io
import zipfile
from dataclasses import replace
from functools import partial
from heapq import nsmallest

from bot.jobs.heavy import Heavy
from bot.parsing.data_file import read_file
from bot.parsing.files.cells import split_unit
from bot.parsing.files.grid import Column, Reading
from bot.parsing.number_list import parse_list
from bot.views.answer import Answer
from bot.views.minimum import minimum_answer
from bot.views.trace.buttons import show_find_min
from engine import find_min

MOST_BYTES = 10 * 1024 * 1024
LIGHT_BYTES = 100_000  # up to here, a file takes a small part of a second
_LIGHT_UNPACKED_BYTES = 2_000_000  # and so does a workbook's XML
_LOWEST_SHOWN = 5


def list_job(typed: str) -> Answer:
    """Find the minimum of a typed list."""
    values = parse_list(typed)
    return replace(_minimums(Reading([Column(values)])), controls=show_find_min(values))


def file_job(data: bytes, column: str = "", sheet: str = "") -> Answer:
    """Find the minimum of each numeric column of a file, or the lowest few of one column."""
    try:
        return _minimums(read_file(data, column, sheet), _LOWEST_SHOWN if column else 0)
    finally:
        split_unit.cache_clear()  # nothing of a person's file is kept


def small_file_job(data: bytes, column: str = "", sheet: str = "") -> Answer | Heavy:
    """Do the same for a file of up to LIGHT_BYTES, unless it unpacks to far more."""
    job = partial(file_job, data, column, sheet)
    return Heavy(job) if _unpacked_size(data) > _LIGHT_UNPACKED_BYTES else job()


def _unpacked_size(data: bytes) -> int:
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return len(data)


def _minimums(reading: Reading, ranks: int = 0) -> Answer:
    values = reading.columns[0].values
    lowest = nsmallest(ranks, range(len(values)), key=values.__getitem__)
    return minimum_answer(reading, [find_min(column.values) for column in reading.columns], lowest)
