"""The work of /min and /minfile."""

from bot.parsing.columns import Column, Reading
from bot.parsing.data_file import read_file
from bot.parsing.number_list import parse_list
from bot.views.answer import Answer
from bot.views.minimum import minimum_answer
from engine import find_min

LIGHT_BYTES = 100_000  # up to here, a file takes a small part of a second


def list_job(typed: str) -> Answer:
    """Find the minimum of a typed list."""
    return _minimums(Reading([Column(parse_list(typed))]))


def file_job(data: bytes) -> Answer:
    """Find the minimum of each numeric column of a file."""
    return _minimums(read_file(data))


def _minimums(reading: Reading) -> Answer:
    return minimum_answer(reading, [find_min(column.values) for column in reading.columns])
