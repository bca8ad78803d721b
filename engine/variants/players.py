"""The four levels of `engine.tictactoe.players`, for any variant."""

import random

from engine.tictactoe.board import OTHER
from engine.tictactoe.players import LAPSE_ONE_IN, Level
from engine.variants.variant import Variant
from engine.variants.verdicts import best_slots


def choose_move(variant: Variant, level: Level, position: str) -> int:
    """Pick the computer's move.

    Args:
        variant: The rules.
        level: Who is playing.
        position: An unfinished position.

    Returns:
        A free slot.
    """
    if variant.own_players:
        return variant.own_players(level, position)
    free = variant.free_slots(position)
    match level:
        case Level.EASY:
            return random.choice(free)
        case Level.MEDIUM:
            mark = variant.to_move(position)
            urgent = variant.threats(position, mark) or variant.threats(position, OTHER[mark])
            return random.choice([slot for slot in urgent if slot in free] or free)
        case Level.HARD:
            lapses = random.randrange(LAPSE_ONE_IN) == 0
            return choose_move(variant, Level.MEDIUM if lapses else Level.UNBEATABLE, position)
        case Level.UNBEATABLE:
            random.shuffle(free)
            return next(best_slots(variant, position, free))
    raise ValueError(f"level must be one of {', '.join(Level)}, not {level!r}")
