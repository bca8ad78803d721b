"""Minimax put to teaching: hints, reviews and puzzles."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from engine.tictactoe.board import (
    EMPTY_BOARD,
    OTHER,
    UNFINISHED,
    X,
    open_slots,
    place,
    to_move,
    winner,
    winning_slots,
)
from engine.tictactoe.minimax import LOSS, WIN, Outcome, best_outcome, minimax, outcome
from engine.tictactoe.players import perfect_moves


class Reason(Enum):
    """Why a move is best."""

    WINS = auto()
    LASTS_LONGEST = auto()
    FORKS = auto()
    BLOCKS = auto()
    FORCES_WIN = auto()
    STOPS_FORK = auto()
    HOLDS_DRAW = auto()


class Hint(NamedTuple):
    """A best move, why it is best, and where it leads."""

    slot: int
    reason: Reason
    outcome: Outcome


class ReviewedMove(NamedTuple):
    """One move of a game, with `force_win`'s value on either side of it."""

    board: str  # as it stood before the move
    slot: int
    before: int
    after: int
    better: Hint | None  # what to play instead; None unless the move changed the value


def hint(board: str) -> Hint:
    """Suggest a move.

    Args:
        board: An unfinished position.

    Returns:
        One of the perfect player's moves, with the plainest true reason for it.
    """
    slot = perfect_moves(board)[0]
    mark, leads_to = to_move(board), outcome(board, slot)
    if leads_to == Outcome(WIN, 1):
        reason = Reason.WINS
    elif leads_to.result == LOSS:
        reason = Reason.LASTS_LONGEST
    elif _forks(board, slot, mark):
        reason = Reason.FORKS
    elif slot in winning_slots(board, OTHER[mark]):
        reason = Reason.BLOCKS
    elif leads_to.result == WIN:
        reason = Reason.FORCES_WIN
    elif _forks(board, slot, OTHER[mark]):
        reason = Reason.STOPS_FORK
    else:
        reason = Reason.HOLDS_DRAW
    return Hint(slot, reason, leads_to)


def _forks(board: str, slot: int, mark: str) -> bool:
    """Say whether a move makes a fork: two ways to win, of which only one can be blocked.

    Args:
        board: An unfinished position.
        slot: A free slot that does not win at once.
        mark: The player who takes it, whoever's turn it is.

    Returns:
        True if `mark` could then win on either of two slots.
    """
    return len(winning_slots(place(board, slot, mark), mark)) >= 2


def review(moves: Sequence[int], start: str = EMPTY_BOARD) -> list[ReviewedMove]:
    """Go through a game and find its mistakes.

    A position is worth what its best move leads to, so no move can improve the value for the player
    who makes it. A move that changes the value has thrown something away.

    Args:
        moves: The slots played, in order.
        start: The position before the first of them.

    Returns:
        An entry for each move.
    """
    if not moves:
        return []
    board = place(start, moves[0])
    before, after = minimax(start), minimax(board)
    better = hint(start) if after != before else None
    return [ReviewedMove(start, moves[0], before, after, better), *review(moves[1:], board)]


@cache
def puzzles(moves: int) -> tuple[str, ...]:
    """Find every puzzle of one length.

    Args:
        moves: How many moves X needs, the winning one included.

    Returns:
        The positions where X is to move, and can force a win in that many moves but no fewer.
    """
    return tuple(
        board
        for board in sorted(_unfinished_positions())
        if to_move(board) == X and best_outcome(board) == Outcome(WIN, 2 * moves - 1)
    )


def _unfinished_positions() -> set[str]:
    """Walk the whole game.

    Returns:
        Every position in which a player still has to move.
    """
    seen: set[str] = set()
    waiting = [EMPTY_BOARD]
    while waiting:
        board = waiting.pop()
        if board not in seen and winner(board) == UNFINISHED:
            seen.add(board)
            waiting += [place(board, slot) for slot in open_slots(board)]
    return seen
