"""Solving a game that never has to end.

With vanishing marks a position can come round again, so minimax would recurse for ever. The cure is
to ask a question that gets smaller with each move: "can the attacker force a win *within n moves*?"
It takes two functions, which call each other:

    the attacker, to move, wins   if ANY move leaves the defender lost
    the defender, to move, loses  if ALL moves leave the attacker winning

A player's marks are a string of slots, oldest first: "408" is the centre and then two corners.
"""

from functools import cache, lru_cache

from engine.tictactoe.board import LINES
from engine.variants.symmetry import symmetries

SLOTS = "012345678"
MARKS_EACH = 3


def attacker_wins(attacker: str, defender: str, moves: int) -> bool:
    """Say whether the player to move can force a win.

    Args:
        attacker: The marks of the player to move.
        defender: The other player's marks.
        moves: How many more moves the attacker may make.

    Returns:
        True if that many are enough.
    """
    if moves == 0:  # a base case: out of time
        return False
    free = free_slots(attacker, defender)
    if winning_slot(attacker) in free:  # the other: a win on the spot
        return True
    return any(
        defender_loses(*standard_view(add_mark(attacker, slot), defender), moves - 1)
        for slot in free
    )


@lru_cache(maxsize=2**15)
def defender_loses(attacker: str, defender: str, moves: int) -> bool:
    """Say whether the player to move will lose, whatever they do.

    Args:
        attacker: The other player's marks.
        defender: The marks of the player to move.
        moves: How many more moves the attacker may make.

    Returns:
        True if the attacker wins in time after every defence.
    """
    free = free_slots(attacker, defender)
    if winning_slot(defender) in free:
        return False
    return all(attacker_wins(attacker, add_mark(defender, slot), moves) for slot in free)


def add_mark(marks: str, slot: str) -> str:
    """Make a move. A fourth mark removes the oldest.

    Args:
        marks: The mover's marks.
        slot: A free slot.

    Returns:
        The mover's marks afterwards.
    """
    return (marks + slot)[-MARKS_EACH:]


def free_slots(marks: str, other_marks: str) -> list[str]:
    """List the moves. A mark that is about to vanish still holds its slot.

    Args:
        marks: One player's marks.
        other_marks: The other's.

    Returns:
        The slots that neither holds.
    """
    return [slot for slot in SLOTS if slot not in marks and slot not in other_marks]


@cache  # there are only 586 strings of marks
def winning_slot(marks: str) -> str | None:
    """Find the slot that would complete a line. Only the two newest marks will be there for it.

    Args:
        marks: A player's marks.

    Returns:
        That slot, free or not; None unless the two newest marks share a line.
    """
    for line in LINES:
        missing = [str(slot) for slot in line if str(slot) not in marks[-2:]]
        if len(missing) == 1:
            return missing[0]
    return None


def standard_view(attacker: str, defender: str) -> tuple[str, str]:
    """Turn the board so that its eight views all share one entry in the cache.

    Args:
        attacker: One player's marks.
        defender: The other's.

    Returns:
        The same two, in whichever view comes first in alphabetical order.
    """
    return min(zip(_views(attacker), _views(defender), strict=True))


@cache
def _views(marks: str) -> tuple[str, ...]:
    """Turn and mirror one player's marks.

    Args:
        marks: A player's marks.

    Returns:
        The same marks in each of the eight views.
    """
    return tuple("".join(str(view[int(slot)]) for slot in marks) for view in symmetries(3))
