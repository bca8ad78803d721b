"""Puzzles for any variant: play at random, and let the solver pick out a good position."""

import random
from collections.abc import Iterator

from engine.tictactoe.board import OTHER, UNFINISHED, O, X
from engine.variants.variant import Variant
from engine.variants.verdicts import wins_within

MOST_SOLUTIONS = 2  # first moves that work


def make_puzzle(variant: Variant, moves: int, seed: int | str) -> str:
    """Make up a puzzle.

    Args:
        variant: The rules.
        moves: How many moves X needs, the winning one included.
        seed: The same seed gives the same puzzle.

    Returns:
        A position where X is to move, and can force a win in that many moves but no fewer. Only
        one or two first moves work, and O has no threat that would give the answer away.

    Raises:
        ValueError: `moves` is not one of the variant's `puzzle_lengths`.
    """
    if moves not in variant.puzzle_lengths:
        raise ValueError(
            f"{variant.name} has puzzles of {variant.puzzle_lengths} moves, not {moves}"
        )
    positions = _random_positions(variant, random.Random(f"{variant.name} {moves} {seed}"))
    return next(
        position
        for position in positions
        if not variant.threats(position, O)
        and not variant.can_force_win(position, X, moves - 1)
        and variant.can_force_win(position, X, moves)
        and _count_solutions(variant, position, moves) <= MOST_SOLUTIONS
    )


def _count_solutions(variant: Variant, position: str, moves: int) -> int:
    """Count the first moves that solve a puzzle.

    Args:
        variant: The rules.
        position: A position with X to move.
        moves: How many moves X may take.

    Returns:
        How many of the free slots win in time.
    """
    afters = (variant.play(position, slot) for slot in variant.free_slots(position))
    return sum(wins_within(variant, after, X, moves - 1) for after in afters)


def _random_positions(variant: Variant, chance: random.Random) -> Iterator[str]:
    """Play games at random, except that a threat is blocked, so that they look like real ones.

    Args:
        variant: The rules.
        chance: The source of every choice.

    Yields:
        Unfinished positions with X to move, one from each game, without end.
    """
    while True:
        position = variant.start
        for _ in range(chance.choice(variant.puzzle_turns)):
            free = variant.free_slots(position)
            threats = variant.threats(position, OTHER[variant.to_move(position)])
            position = variant.play(
                position, chance.choice([s for s in threats if s in free] or free)
            )
            if variant.result(position) != UNFINISHED:
                break
        else:
            yield position
