"""The work of /collatz."""

from functools import partial

from bot.jobs.heavy import Heavy
from bot.parsing.expression import parse_whole_number
from bot.views.answer import Answer
from bot.views.collatz import collatz_answer
from engine import collatz
from engine.collatz_summary import summarize, summarize_sequence

LIGHT_BITS = 1024  # up to here, an answer takes a small part of a second

# Past this, even a sequence that only ever halves is too long to attach, so none is listed.
_MOST_LISTED_BITS = 6000


def typed_collatz_job(typed: str) -> Answer | Heavy:
    """Read what was typed, and answer it if it is small."""
    start = parse_whole_number(typed)
    job = partial(collatz_job, typed, start)
    return Heavy(job) if start.bit_length() > LIGHT_BITS else job()


def collatz_job(typed: str, start: int) -> Answer:
    """Follow a number down to 1."""
    if start.bit_length() > _MOST_LISTED_BITS:
        return collatz_answer(typed, summarize(start), None)
    sequence = collatz(start)
    return collatz_answer(typed, summarize_sequence(sequence), sequence)
