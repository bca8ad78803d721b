"""Four in a row on 5×5. A position is its 25 marks, row by row."""

from functools import lru_cache

from engine.tictactoe.board import EMPTY, OTHER, place, to_move
from engine.variants.five_solver import Lines, attacker_wins, defender_loses, slot_scores
from engine.variants.symmetry import symmetries
from engine.variants.variant import Variant

LINES = (
    (0, 1, 2, 3), (5, 6, 7, 8), (10, 11, 12, 13), (15, 16, 17, 18), (20, 21, 22, 23),  # rows
    (1, 2, 3, 4), (6, 7, 8, 9), (11, 12, 13, 14), (16, 17, 18, 19), (21, 22, 23, 24),
    (0, 5, 10, 15), (1, 6, 11, 16), (2, 7, 12, 17), (3, 8, 13, 18), (4, 9, 14, 19),  # columns
    (5, 10, 15, 20), (6, 11, 16, 21), (7, 12, 17, 22), (8, 13, 18, 23), (9, 14, 19, 24),
    (0, 6, 12, 18), (1, 7, 13, 19), (5, 11, 17, 23), (6, 12, 18, 24),  # diagonals
    (3, 7, 11, 15), (4, 8, 12, 16), (8, 12, 16, 20), (9, 13, 17, 21),
)  # fmt: skip


class Five(Variant):
    """Four in a row on 5×5."""

    name = "5x5"
    width = 5
    start = EMPTY * 25
    lines = LINES
    longest_win = 13  # all the moves that X has
    puzzle_turns = range(8, 15, 2)

    def can_force_win(self, position: str, mark: str, moves: int) -> bool:
        """Say whether a player can win against every defence.

        Args:
            position: An unfinished position, with either player to move.
            mark: The attacker.
            moves: How many more moves the attacker may make.

        Returns:
            True if that many are enough.
        """
        return _solve(_standard_view(position), mark, moves)

    def appeal(self, position: str, slot: int) -> int:
        """Prefer the most threatening move.

        Args:
            position: An unfinished position.
            slot: A free slot.

        Returns:
            Its score in the solver's own order of moves.
        """
        mark = to_move(position)
        own, opposing = _live_lines(position, mark), _live_lines(position, OTHER[mark])
        return slot_scores(own, opposing)[slot]


@lru_cache(maxsize=2**13)
def _solve(position: str, mark: str, moves: int) -> bool:
    """Put a question to the solver. The openings come up in every game, and so stay in the cache.

    Args:
        position: An unfinished position, with either player to move.
        mark: The attacker.
        moves: How many more moves the attacker may make.

    Returns:
        True if the attacker can force a win in that many.
    """
    is_on_move = mark == to_move(position)
    if moves > 0 and position.count(EMPTY) >= 24:
        # The first two moves are made here, on a real board, since symmetry makes many alike.
        slots = sorted(FIVE.free_slots(position), key=lambda slot: -FIVE.appeal(position, slot))
        wins = (FIVE.can_force_win(place(position, s), mark, moves - is_on_move) for s in slots)
        return any(wins) if is_on_move else all(wins)
    moves_left = (position.count(EMPTY) + is_on_move) // 2
    search = attacker_wins if is_on_move else defender_loses
    return search(
        _live_lines(position, mark), _live_lines(position, OTHER[mark]), min(moves, moves_left)
    )


@lru_cache(maxsize=16)  # `appeal` asks about one position for each of its slots
def _live_lines(position: str, mark: str) -> Lines:
    """Describe a position as the solver sees it.

    Args:
        position: An unfinished position.
        mark: A player.

    Returns:
        The free slots of each line that the opponent has not touched.
    """
    return [
        sum(1 << slot for slot in line if position[slot] == EMPTY)
        for line in LINES
        if OTHER[mark] not in [position[slot] for slot in line]
    ]


def _standard_view(position: str) -> str:
    """Turn the board so that its eight views all share one entry in the cache.

    Args:
        position: Any position.

    Returns:
        Whichever view comes first in alphabetical order.
    """
    return min("".join([position[slot] for slot in view]) for view in symmetries(5))


FIVE = Five()
