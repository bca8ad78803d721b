"""Four computer players, from one that moves at random to one that cannot be beaten."""

import random
from enum import StrEnum
from fractions import Fraction
from functools import cache

from engine.tictactoe.board import (
    OTHER,
    UNFINISHED,
    open_slots,
    place,
    to_move,
    winner,
    winning_slots,
)
from engine.tictactoe.minimax import best_outcome, outcome


class Level(StrEnum):
    """How well the computer plays."""

    EASY = "easy"  # at random
    MEDIUM = "medium"  # takes a win, blocks a loss, else at random
    HARD = "hard"  # unbeatable, with an occasional lapse to medium
    UNBEATABLE = "unbeatable"


LAPSE_ONE_IN = 6  # how often a move of HARD is a move of MEDIUM


def choose_move(level: Level, board: str) -> int:
    """Pick the computer's move.

    Args:
        level: Who is playing.
        board: An unfinished position.

    Returns:
        A free slot.
    """
    return random.choice(candidates(level, board))


@cache
def candidates(level: Level, board: str) -> tuple[int, ...]:
    """List the moves that a level draws from.

    Args:
        level: Who is playing.
        board: An unfinished position.

    Returns:
        Equally likely entries, like tickets in a hat. A slot that is more likely has more tickets.
    """
    match level:
        case Level.EASY:
            return tuple(open_slots(board))
        case Level.MEDIUM:
            mark = to_move(board)
            urgent = winning_slots(board, mark) or winning_slots(board, OTHER[mark])
            return tuple(urgent or open_slots(board))
        case Level.HARD:
            best, lapses = perfect_moves(board), candidates(Level.MEDIUM, board)
            # Repeating each by the other's length gives both the same number of tickets.
            return best * len(lapses) * (LAPSE_ONE_IN - 1) + lapses * len(best)
        case Level.UNBEATABLE:
            return perfect_moves(board)
    raise ValueError(f"level must be one of {', '.join(Level)}, not {level!r}")


@cache
def perfect_moves(board: str) -> tuple[int, ...]:
    """Find the best moves.

    The best minimax value comes first, then the fastest win or the slowest loss. Of the moves that
    are left, the best leave a careless opponent the most ways to go wrong.

    Args:
        board: An unfinished position.

    Returns:
        The slots that are best by all three tests, ascending.
    """
    sound = [slot for slot in open_slots(board) if outcome(board, slot) == best_outcome(board)]
    chances = {slot: chance_to_beat_random(place(board, slot), to_move(board)) for slot in sound}
    best = max(chances.values())
    return tuple(slot for slot in sound if chances[slot] == best)


@cache
def chance_to_beat_random(board: str, mark: str) -> Fraction:
    """Work out how often the perfect player beats an opponent who moves at random.

    This is minimax with one change: on the opponent's turn it takes the average, not the worst.

    Args:
        board: A position.
        mark: The perfect player's mark.

    Returns:
        The exact chance that `mark` wins from here.
    """
    result = winner(board)
    if result != UNFINISHED:
        return Fraction(result == mark)
    if to_move(board) == mark:
        return chance_to_beat_random(place(board, perfect_moves(board)[0]), mark)
    chances = [chance_to_beat_random(place(board, slot), mark) for slot in open_slots(board)]
    return sum(chances, Fraction(0)) / len(chances)
