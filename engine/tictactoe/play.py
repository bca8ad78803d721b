"""Whole games between two computer players, and their exact odds."""

from collections import Counter
from fractions import Fraction
from functools import cache

from engine.tictactoe.board import DRAW, EMPTY_BOARD, UNFINISHED, O, X, place, to_move, winner
from engine.tictactoe.players import Level, candidates, choose_move

RESULTS = (X, O, DRAW)


def tic_tac_toe() -> str:
    """Play one game: X moves at random, and O plays perfectly.

    Returns:
        The `winner` of the final board: 'O' or 'D', since X cannot win.
    """
    return play_game(Level.EASY, Level.UNBEATABLE)


def play_games(n: int) -> None:
    """Play games of a random X against a perfect O, and print how they ended.

    Args:
        n: How many games to play: 0 or more.

    Returns:
        None. It prints three lines, such as "X wins: 0", "O wins: 92" and "Draws: 8".

    Raises:
        TypeError: `n` is not an int.
        ValueError: `n` is negative.
    """
    if not isinstance(n, int) or isinstance(n, bool):
        raise TypeError(f"n must be an int, not {type(n).__name__}")
    if n < 0:
        raise ValueError("n must be 0 or more: it is a number of games")
    results = Counter(tic_tac_toe() for _ in range(n))
    print(f"X wins: {results[X]}")
    print(f"O wins: {results[O]}")
    print(f"Draws: {results[DRAW]}")


def play_game(x: Level, o: Level) -> str:
    """Play one game between any two levels.

    Args:
        x: Who plays X.
        o: Who plays O.

    Returns:
        'X', 'O' or 'D'.
    """
    board, mover, waiter = EMPTY_BOARD, x, o
    while (result := winner(board)) == UNFINISHED:
        board = place(board, choose_move(mover, board))
        mover, waiter = waiter, mover
    return result


def exact_odds(x: Level, o: Level) -> dict[str, Fraction]:
    """Work out how games between two levels end, without playing any.

    Args:
        x: Who plays X.
        o: Who plays O.

    Returns:
        The chance of each of 'X', 'O' and 'D'. They add up to 1.
    """
    return dict(zip(RESULTS, _odds(x, o), strict=True))


@cache
def _odds(x: Level, o: Level) -> tuple[Fraction, ...]:
    """Follow every game at once, a move at a time, keeping the chance of reaching each board.

    Args:
        x: Who plays X.
        o: Who plays O.

    Returns:
        The chance of each of RESULTS, in that order.
    """
    ended = dict.fromkeys(RESULTS, Fraction(0))
    reached = {EMPTY_BOARD: Fraction(1)}
    while reached:
        following: dict[str, Fraction] = {}
        for board, chance in reached.items():
            if winner(board) != UNFINISHED:
                ended[winner(board)] += chance
                continue
            tickets = candidates(x if to_move(board) == X else o, board)
            for slot, count in Counter(tickets).items():
                after = place(board, slot)
                following[after] = following.get(after, 0) + chance * count / len(tickets)
        reached = following
    return tuple(ended.values())
