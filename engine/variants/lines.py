"""How a forced win goes, move by move, in any variant."""

from typing import NamedTuple

from engine.tictactoe.board import EMPTY, OTHER, UNFINISHED
from engine.variants.variant import Line, Variant
from engine.variants.verdicts import DRAW, best_slots, best_verdict


class Step(NamedTuple):
    """One move of a winning line."""

    position: str  # as it stood before the move
    slot: int


def winning_line(variant: Variant, position: str) -> tuple[Step, ...]:
    """Play out the fastest win against the longest defence, whichever side has it.

    Args:
        variant: The rules.
        position: Any position.

    Returns:
        Both sides' moves, of which the last wins. None if the game is over, or is a draw.
    """
    if variant.result(position) != UNFINISHED or best_verdict(variant, position).result == DRAW:
        return ()
    slot = next(best_slots(variant, position, variant.free_slots(position)))
    return Step(position, slot), *winning_line(variant, variant.play(position, slot))


def threats_made(variant: Variant, position: str, slot: int) -> tuple[int, ...]:
    """Find where a move threatens to win. Two such slots are a fork.

    Args:
        variant: The rules.
        position: An unfinished position.
        slot: A free slot.

    Returns:
        The slots, ascending; none if the move ends the game, or lets the opponent win first.
    """
    mark, after = variant.to_move(position), variant.play(position, slot)
    if variant.result(after) != UNFINISHED or variant.threats(after, OTHER[mark]):
        return ()
    return variant.threats(after, mark)


def lines_short_of(variant: Variant, position: str, slot: int, gaps: int) -> list[Line]:
    """Find the opponent's lines that a mark of theirs on a slot would fill, or nearly fill.

    Args:
        variant: The rules.
        position: An unfinished position.
        slot: A free slot.
        gaps: How many free slots a line may still have after that.

    Returns:
        The lines through the slot that would have just so many.
    """
    board, opponent = variant.board(position), OTHER[variant.to_move(position)]
    staying = {s for s, mark in enumerate(board) if mark == opponent}
    staying -= set(variant.next_to_vanish(position))
    missing = {line: set(line) - staying - {slot} for line in variant.lines if slot in line}
    return [line for line in missing if [board[s] for s in missing[line]] == [EMPTY] * gaps]
