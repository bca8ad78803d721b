"""Minimax: who wins when neither player makes a mistake.

A finished game is worth 1 if X won, -1 if O won, and 0 if drawn. That is the base case. Any other
position is worth what the best move leads to: the maximum on X's turn, the minimum on O's.

The recursion is at most nine moves deep, so the stack is safe. The cost is time: `force_win` in
textbook.py plays through all 255,168 games. But they pass through only 5,478 positions, again and
again, so here each answer is remembered (`@cache`) and worked out once.
"""

from functools import cache
from typing import NamedTuple

from engine.tictactoe.board import (
    DRAW,
    UNFINISHED,
    Board,
    O,
    X,
    as_position,
    open_slots,
    place,
    to_move,
    winner,
)

VALUE = {X: 1, O: -1, DRAW: 0}


@cache
def minimax(board: str) -> int:
    """Work out the value of a position that is known to be legal.

    Args:
        board: A position as a string.

    Returns:
        1, 0 or -1, as `force_win` does.
    """
    result = winner(board)
    if result != UNFINISHED:  # the base case
        return VALUE[result]

    mark = to_move(board)
    values = []
    for slot in open_slots(board):
        after = place(board, slot, mark)
        # Read backwards, a board is the same game upside down. Always asking about the same one of
        # the two halves the work.
        value = minimax(min(after, after[::-1]))
        if value == VALUE[mark]:  # nothing beats a win, so the other moves need no search
            return value
        values.append(value)
    return max(values) if mark == X else min(values)


def force_win(board: Board) -> int:
    """Say who wins from a position if both sides play perfectly.

    Args:
        board: Nine of 'X', 'O' and '-', row by row, as a real game could leave them.

    Returns:
        1 if X has won or can force a win, -1 if O has or can, else 0.

    Raises:
        TypeError: `board` is not a sequence.
        ValueError: It is not nine marks, or no game could reach it.
    """
    return minimax(as_position(board))


WIN, LOSS = 1, -1  # a value as one player sees it; a draw is 0 to both


class Outcome(NamedTuple):
    """Where a move leads with perfect play, as the player who makes it sees it."""

    result: int  # WIN, LOSS, or 0 for a draw
    turns: int  # the moves still to come by both players together, this one included

    @property
    def moves(self) -> int:
        """Count moves as "mate in two" does in chess.

        Returns:
            The moves that the winner still makes; in a draw, this player.
        """
        return (self.turns + 1) // 2

    def rank(self) -> tuple[int, int]:
        """Order outcomes: first by result, then the faster win or the slower loss.

        Returns:
            A sort key that is larger for the better outcome.
        """
        return self.result, -self.result * self.turns


@cache
def outcome(board: str, slot: int) -> Outcome:
    """Run minimax on one move, and also count how long the game then lasts.

    The value alone makes a strange player: to it, a win now and a win later are the same.

    Args:
        board: An unfinished position.
        slot: The free slot to play.

    Returns:
        The result for the player who moves, and how soon it comes.
    """
    after = place(board, slot)
    if winner(after) != UNFINISHED:
        return Outcome(0 if winner(after) == DRAW else WIN, 1)
    reply = best_outcome(after)
    return Outcome(-reply.result, reply.turns + 1)  # the opponent's win is this player's loss


@cache
def best_outcome(board: str) -> Outcome:
    """Find the most that the player to move can get.

    Args:
        board: An unfinished position.

    Returns:
        The outcome of their best move.
    """
    return max((outcome(board, slot) for slot in open_slots(board)), key=Outcome.rank)
