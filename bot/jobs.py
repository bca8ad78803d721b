"""Work that runs in a lane, from parsed input to a finished answer. None of it needs discord."""

from collections import Counter

from bot.parsing.columns import Column, Reading
from bot.parsing.data_file import read_file
from bot.parsing.number_list import parse_list
from bot.views.answer import Answer
from bot.views.collatz import collatz_answer
from bot.views.minimum import minimum_answer
from bot.views.simulation import simulation_answer
from engine import collatz, find_min
from engine.collatz_summary import summarize, summarize_sequence
from engine.tictactoe.play import exact_odds, play_game
from engine.tictactoe.players import Level

# Past these sizes a job is heavy. Below them, ordinary input takes a small part of a second.
LIGHT_BITS, LIGHT_BYTES, LIGHT_GAMES = 1024, 100_000, 1000

# Past this, even a sequence that only ever halves is too long to attach, so none is listed.
_MOST_LISTED_BITS = 6000


def collatz_job(typed: str, start: int) -> Answer:
    """Follow a number down to 1."""
    if start.bit_length() > _MOST_LISTED_BITS:
        return collatz_answer(typed, summarize(start), None)
    sequence = collatz(start)
    return collatz_answer(typed, summarize_sequence(sequence), sequence)


def list_job(typed: str) -> Answer:
    """Find the minimum of a typed list."""
    return _minimums(Reading([Column(parse_list(typed))]))


def file_job(data: bytes) -> Answer:
    """Find the minimum of each numeric column of a file."""
    return _minimums(read_file(data))


def simulation_job(games: int, x: Level, o: Level) -> Answer:
    """Play games between two levels."""
    results = Counter(play_game(x, o) for _ in range(games))
    return simulation_answer(x, o, results, exact_odds(x, o))


def _minimums(reading: Reading) -> Answer:
    return minimum_answer(reading, [find_min(column.values) for column in reading.columns])
