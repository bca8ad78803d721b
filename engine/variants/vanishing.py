"""Vanishing marks: 3×3, where a player's fourth mark removes their oldest.

A position is X's slots and O's, each oldest first, and then the turns played: "408/12/5".
"""

import re

from engine.tictactoe.board import EMPTY, LINES, OTHER, UNFINISHED, O, X
from engine.variants.vanishing_solver import (
    MARKS_EACH,
    SLOTS,
    add_mark,
    attacker_wins,
    defender_loses,
    winning_slot,
)
from engine.variants.variant import Variant

MOVES_EACH = 30  # then it is a draw


class Vanishing(Variant):
    """Three in a row with only three marks each."""

    name = "vanishing"
    width = 3
    start = "//0"
    lines = LINES
    longest_win = 9  # the tests search every position to the move limit, and find none longer
    is_first_player_win = True
    puzzle_turns = range(4, 13, 2)

    def can_force_win(self, position: str, mark: str, moves: int) -> bool:
        """Say whether a player can win against every defence, before the move limit.

        Args:
            position: An unfinished position, with either player to move.
            mark: The attacker.
            moves: How many more moves the attacker may make.

        Returns:
            True if that many are enough.
        """
        marks = _marks(position)
        search = attacker_wins if mark == self.to_move(position) else defender_loses
        moves_left = MOVES_EACH - _moves_made(position, mark)
        return search(marks[mark], marks[OTHER[mark]], min(moves, moves_left, self.longest_win))

    def appeal(self, position: str, slot: int) -> int:
        """Prefer the move that sets the most traps.

        Args:
            position: An unfinished position.
            slot: A free slot.

        Returns:
            How many of the replies to it lose.
        """
        mark, after = self.to_move(position), self.play(position, slot)
        if self.result(after) != UNFINISHED:
            return 0
        replies = [self.play(after, reply) for reply in self.free_slots(after)]
        return sum(
            self.result(reply) == UNFINISHED and self.can_force_win(reply, mark, self.longest_win)
            for reply in replies
        )

    def is_position(self, text: str) -> bool:
        """Check a string that comes from outside. The other methods trust theirs.

        Args:
            text: Any string.

        Returns:
            True if it is well formed, the players took turns, and nobody moved after a win.
        """
        if not re.fullmatch("[0-8]{0,3}/[0-8]{0,3}/[1-9]?[0-9]", text):
            return False
        marks = _marks(text)
        if len(set(marks[X] + marks[O])) != len(marks[X] + marks[O]):
            return False
        for mark in (X, O):
            made = _moves_made(text, mark)
            if made > MOVES_EACH or len(marks[mark]) != min(made, MARKS_EACH):
                return False
        board = self.board(text)
        return all(board[line[0]] != self.to_move(text) for line in self.winning_lines(text))

    def board(self, position: str) -> str:
        """Show a position.

        Args:
            position: Any position.

        Returns:
            'X', 'O' or '-' for each slot, row by row.
        """
        owners = {slot: mark for mark, slots in _marks(position).items() for slot in slots}
        return "".join(owners.get(slot, EMPTY) for slot in SLOTS)

    def to_move(self, position: str) -> str:
        """Say whose turn it is.

        Args:
            position: Any position.

        Returns:
            'X' or 'O'.
        """
        return O if _turns(position) % 2 else X

    def play(self, position: str, slot: int) -> str:
        """Make a move, which may remove the mover's oldest mark.

        Args:
            position: An unfinished position.
            slot: A free slot.

        Returns:
            The position after it.
        """
        marks, mark = _marks(position), self.to_move(position)
        marks[mark] = add_mark(marks[mark], str(slot))
        return f"{marks[X]}/{marks[O]}/{_turns(position) + 1}"

    def threats(self, position: str, mark: str) -> tuple[int, ...]:
        """Find where a player would win with their next move, unless it is blocked.

        Args:
            position: An unfinished position, with either player to move.
            mark: The player.

        Returns:
            One slot at most. It may hold a mark that will have vanished by then, and such a threat
            cannot be blocked.
        """
        marks = _marks(position)
        slot = winning_slot(marks[mark])
        if slot is None or _moves_made(position, mark) == MOVES_EACH:
            return ()
        in_the_way = marks[OTHER[mark]]
        if mark != self.to_move(position):  # the opponent moves first, and keeps only two of these
            in_the_way = in_the_way[-2:]
        return () if slot in marks[mark] + in_the_way else (int(slot),)

    def next_to_vanish(self, position: str) -> tuple[int, ...]:
        """Find the marks that their owners' next moves will remove.

        Args:
            position: Any position.

        Returns:
            The oldest slot of each player who has three marks, X's first.
        """
        return tuple(int(own[0]) for own in _marks(position).values() if len(own) == MARKS_EACH)

    def moves_left(self, position: str) -> int:
        """Count down to the move limit.

        Args:
            position: Any position.

        Returns:
            The moves that the player to move may still make.
        """
        return MOVES_EACH - _moves_made(position, self.to_move(position))


def _marks(position: str) -> dict[str, str]:
    """Read the marks out of a position.

    Args:
        position: Any position.

    Returns:
        The slots of 'X' and of 'O', oldest first.
    """
    xs, os, _ = position.split("/")
    return {X: xs, O: os}


def _turns(position: str) -> int:
    """Read the count out of a position.

    Args:
        position: Any position.

    Returns:
        The moves that both players have made, together.
    """
    return int(position.rpartition("/")[2])


def _moves_made(position: str, mark: str) -> int:
    """Count one player's moves.

    Args:
        position: Any position.
        mark: The player.

    Returns:
        Half of the turns played. X made the odd one.
    """
    return (_turns(position) + (mark == X)) // 2


VANISHING = Vanishing()
