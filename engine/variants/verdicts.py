"""From "can this player force a win within n moves?" to values and best moves, in any variant."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.tictactoe.board import OTHER, UNFINISHED
from engine.variants.variant import Variant

WIN, DRAW, LOSS = 1, 0, -1


class Verdict(NamedTuple):
    """Where perfect play leads, as the player to move sees it."""

    result: int  # WIN, DRAW or LOSS
    moves: int  # the moves that the winner still makes; 0 in a draw


def best_verdict(variant: Variant, position: str) -> Verdict:
    """Find the most that the player to move can get.

    Args:
        variant: The rules.
        position: An unfinished position.

    Returns:
        The fastest win, or else a draw, or else the slowest loss.
    """
    mark = variant.to_move(position)
    if moves := shortest_win(variant, position, mark):
        return Verdict(WIN, moves)
    if moves := shortest_win(variant, position, OTHER[mark]):
        return Verdict(LOSS, moves)
    return Verdict(DRAW, 0)


def judge(variant: Variant, position: str, slot: int) -> Verdict:
    """Find where one move leads.

    Args:
        variant: The rules.
        position: An unfinished position.
        slot: The free slot to play.

    Returns:
        The verdict for the player who makes the move. A win counts this move too.
    """
    after = variant.play(position, slot)
    if variant.result(after) != UNFINISHED:
        return Verdict(WIN, 1) if variant.winning_lines(after) else Verdict(DRAW, 0)
    reply = best_verdict(variant, after)
    return Verdict(-reply.result, reply.moves + (reply.result == LOSS))


def shortest_win(variant: Variant, position: str, mark: str) -> int | None:
    """Count the moves that a player needs to force a win.

    Args:
        variant: The rules.
        position: An unfinished position, with either player to move.
        mark: The attacker.

    Returns:
        The least number that is enough; None if the opponent can always hold out.
    """
    if not variant.can_force_win(position, mark, variant.longest_win):
        return None
    lengths = range(1, variant.longest_win + 1)
    return next(moves for moves in lengths if variant.can_force_win(position, mark, moves))


def wins_within(variant: Variant, position: str, mark: str, moves: int) -> bool:
    """Ask `can_force_win` of a game that may be over.

    Args:
        variant: The rules.
        position: Any position.
        mark: The attacker.
        moves: How many more moves the attacker may make.

    Returns:
        True if the attacker has won, or can force a win in that many.
    """
    result = variant.result(position)
    return variant.can_force_win(position, mark, moves) if result == UNFINISHED else result == mark


def best_slots(variant: Variant, position: str, slots: Iterable[int]) -> Iterator[int]:
    """Find the moves that get the best verdict. Each costs a search, so take only what you need.

    Args:
        variant: The rules.
        position: An unfinished position.
        slots: Free slots, in the order to try those of equal appeal.

    Yields:
        Those that no other move beats, the most appealing first.
    """
    mark, best = variant.to_move(position), best_verdict(variant, position)
    blocks = variant.threats(position, OTHER[mark])  # even against a fork, it looks right to block
    for slot in sorted(slots, key=lambda s: (s not in blocks, -variant.appeal(position, s))):
        after = variant.play(position, slot)
        if best.result == WIN:
            is_best = wins_within(variant, after, mark, best.moves - 1)
        elif best.result == LOSS:
            is_best = not wins_within(variant, after, OTHER[mark], best.moves - 1)
        else:
            is_best = not wins_within(variant, after, OTHER[mark], variant.longest_win)
        if is_best:
            yield slot
