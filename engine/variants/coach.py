"""Hints and reviews, with their reasons, for any variant."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine.tictactoe.board import OTHER, UNFINISHED
from engine.variants.lines import Step, threats_made, winning_line
from engine.variants.variant import Variant
from engine.variants.verdicts import (
    DRAW,
    LOSS,
    WIN,
    Verdict,
    best_slots,
    best_verdict,
    judge,
    shortest_win,
)

__all__ = [
    "DRAW",
    "LOSS",
    "WIN",
    "Advice",
    "Reason",
    "ReviewedMove",
    "Verdict",
    "best_verdict",
    "hint",
    "judge",
    "review",
]

# Finding what a quiet move prevents costs a search for each other move. With more of them than
# FEW_MOVES, the board is nearly empty and searches are slow, so only the idlest are tried.
FEW_MOVES = 18
IDLE_MOVES_TRIED = 3


class Reason(Enum):
    """Why a move is best, and what `Advice.squares` and `Advice.moves` then hold."""

    WINS = auto()
    BLOCKS = auto()  # the opponent would win there
    FORKS = auto()  # squares: the ways to win that it makes
    FORCES_WIN = auto()  # moves: how many it takes, this one included
    STOPS_FORK = auto()  # squares: where the opponent could fork after an idle move
    THREATENS = auto()  # squares: the one that the opponent must now take
    STOPS_WIN = auto()  # squares, moves: the start and length of their win after an idle move
    LASTS_LONGEST = auto()  # moves: how many the opponent needs to win
    KEEPS_LINES = auto()  # moves: the mover's open lines through it; no other slot has more
    SAFE = auto()  # nothing is urgent


class Advice(NamedTuple):
    """A best move, and why."""

    slot: int
    reason: Reason
    moves: int = 0
    squares: tuple[int, ...] = ()


class ReviewedMove(NamedTuple):
    """One move of a game, beside the best that there was."""

    position: str  # as it stood before the move
    slot: int
    best: Verdict
    played: Verdict
    better: Advice | None  # what to play instead, if the result got worse or the win slower
    reply: Advice | None  # the opponent's best answer, if the result got worse and the game went on
    line: tuple[Step, ...] = ()  # of a mistake: the win that it allowed, or else the one it missed


def hint(variant: Variant, position: str) -> Advice:
    """Suggest a move.

    Args:
        variant: The rules.
        position: An unfinished position.

    Returns:
        One of the perfect player's moves, with the most concrete true reason for it.
    """
    mark, best = variant.to_move(position), best_verdict(variant, position)
    slot = _best_slot(variant, position)
    if best == Verdict(WIN, 1):
        return Advice(slot, Reason.WINS, 1)
    if best.result == LOSS:
        return Advice(slot, Reason.LASTS_LONGEST, best.moves)
    if threats := _fork(variant, position, slot):
        return Advice(slot, Reason.FORKS, best.moves, threats)
    if slot in variant.threats(position, OTHER[mark]):
        return Advice(slot, Reason.BLOCKS, best.moves)
    if best.result == WIN:
        return Advice(slot, Reason.FORCES_WIN, best.moves)
    return _explain_draw(variant, position, slot)


def _explain_draw(variant: Variant, position: str, slot: int) -> Advice:
    """Find what a quiet move is good for, mostly by seeing what an idle one would allow.

    Args:
        variant: The rules.
        position: A drawn position with no threat to block.
        slot: A move that keeps the draw.

    Returns:
        Advice to play it, or a move that is as good.
    """
    mark = variant.to_move(position)
    others = [other for other in variant.free_slots(position) if other != slot]
    others.sort(key=lambda other: variant.appeal(position, other))
    instead = [variant.play(position, other) for other in others]  # the idlest first
    instead = [after for after in instead if variant.result(after) == UNFINISHED]

    for after in instead:
        if forks := tuple(s for s in variant.free_slots(after) if _fork(variant, after, s)):
            return Advice(slot, Reason.STOPS_FORK, squares=forks)
    if threats := variant.threats(variant.play(position, slot), mark):
        return Advice(slot, Reason.THREATENS, squares=threats)
    for after in instead if len(instead) <= FEW_MOVES else instead[:IDLE_MOVES_TRIED]:
        if moves := shortest_win(variant, after, OTHER[mark]):
            return Advice(slot, Reason.STOPS_WIN, moves, (_best_slot(variant, after),))

    # Nothing is urgent, so there may be an equally good move with more to say for it.
    lines = {free: _open_lines(variant, position, free) for free in variant.free_slots(position)}
    if most := max(lines.values()):
        for busiest in best_slots(variant, position, [s for s in lines if lines[s] == most]):
            return Advice(busiest, Reason.KEEPS_LINES, most)
    return Advice(slot, Reason.SAFE)


def _best_slot(variant: Variant, position: str) -> int:
    """Pick a best move, the same one every time.

    Args:
        variant: The rules.
        position: An unfinished position.

    Returns:
        The first of the most appealing.
    """
    return next(best_slots(variant, position, variant.free_slots(position)))


def _fork(variant: Variant, position: str, slot: int) -> tuple[int, ...]:
    """See whether a move makes two ways to win, of which only one can be blocked.

    Args:
        variant: The rules.
        position: An unfinished position.
        slot: A free slot that does not win at once.

    Returns:
        The winning slots; none if there are fewer than two, or if the opponent wins first.
    """
    threats = threats_made(variant, position, slot)
    return threats if len(threats) > 1 else ()


def _open_lines(variant: Variant, position: str, slot: int) -> int:
    """Count the mover's chances through a slot.

    Args:
        variant: The rules.
        position: An unfinished position.
        slot: A free slot.

    Returns:
        How many of the lines through it hold no mark of the opponent's.
    """
    board, opponent = variant.board(position), OTHER[variant.to_move(position)]
    return sum(all(board[s] != opponent for s in line) for line in variant.lines if slot in line)


def review(variant: Variant, start: str, slots: Sequence[int]) -> list[ReviewedMove]:
    """Go through a game and find its mistakes. A faster loss is not counted as one.

    Args:
        variant: The rules.
        start: The position before the first move.
        slots: The slots played, in order.

    Returns:
        An entry for each move.
    """
    if not slots:
        return []
    after = variant.play(start, slots[0])
    best, played = best_verdict(variant, start), judge(variant, start, slots[0])
    better = reply = None
    if played != best and best.result != LOSS:
        better = hint(variant, start)
    if played.result < best.result and variant.result(after) == UNFINISHED:
        reply = hint(variant, after)
        if played.result == LOSS and reply.reason == Reason.BLOCKS:
            reply = reply._replace(reason=Reason.FORCES_WIN)  # true too, and more to the point
    line = winning_line(variant, after if played.result == LOSS else start) if better else ()
    reviewed = ReviewedMove(start, slots[0], best, played, better, reply, line)
    return [reviewed, *review(variant, after, slots[1:])]
