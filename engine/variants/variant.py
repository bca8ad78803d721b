"""What every variant offers: its rules, and the answer to one question.

The question is "can this player force a win within n moves?". The players, the coach and the
puzzles are all built on it, and so never ask which variant they have.

A *position* is a short string that holds everything needed to play on. A *board* is what one sees
of it: a mark for each slot, row by row. They are the same, unless a variant says otherwise.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

from engine.tictactoe.board import DRAW, EMPTY, OTHER, UNFINISHED, O, X, place, to_move
from engine.tictactoe.players import Level

Line = tuple[int, ...]


class Variant(ABC):
    """The rules of a game in which X and O take turns, X first, and a full line wins."""

    name: str
    width: int
    start: str
    lines: tuple[Line, ...]
    longest_win: int  # no forced win takes more moves than this
    is_quick = False  # is every position solved in a few milliseconds?
    is_first_player_win = False
    puzzle_lengths: tuple[int, ...] = (2, 3, 4, 5)
    puzzle_turns: range  # how many turns have been played when a puzzle begins
    own_players: Callable[[Level, str], int] | None = None  # in place of the general ones

    @abstractmethod
    def can_force_win(self, position: str, mark: str, moves: int) -> bool:
        """Say whether a player can win against every defence.

        Args:
            position: An unfinished position, with either player to move.
            mark: The attacker.
            moves: How many more moves the attacker may make.

        Returns:
            True if that many are enough.
        """

    @abstractmethod
    def appeal(self, position: str, slot: int) -> int:
        """Rate a move by the trouble that it makes. This only chooses among equally good moves.

        Args:
            position: An unfinished position.
            slot: A free slot.

        Returns:
            A larger number for the move to prefer.
        """

    def is_position(self, text: str) -> bool:
        """Check a string that comes from outside. The other methods trust theirs.

        Args:
            text: Any string.

        Returns:
            True if it is well formed, the players took turns, and nobody moved after a win.
        """
        if len(text) != self.width**2 or text.strip(X + O + EMPTY):
            return False
        if text.count(X) - text.count(O) not in (0, 1):
            return False
        won = self.winning_lines(text)
        if not won:
            return True
        last_slots = set(won[0]).intersection(*won)  # the last move completed every full line
        return any(text[slot] != self.to_move(text) for slot in last_slots)

    def board(self, position: str) -> str:
        """Show a position.

        Args:
            position: Any position.

        Returns:
            'X', 'O' or '-' for each slot, row by row.
        """
        return position

    def to_move(self, position: str) -> str:
        """Say whose turn it is.

        Args:
            position: Any position.

        Returns:
            'X' or 'O'.
        """
        return to_move(position)

    def free_slots(self, position: str) -> list[int]:
        """List the slots that hold no mark.

        Args:
            position: Any position.

        Returns:
            The slots, ascending.
        """
        return [slot for slot, mark in enumerate(self.board(position)) if mark == EMPTY]

    def play(self, position: str, slot: int) -> str:
        """Make a move.

        Args:
            position: An unfinished position.
            slot: A free slot.

        Returns:
            The position after it.
        """
        return place(position, slot)

    def result(self, position: str) -> str:
        """Say how a game stands.

        Args:
            position: Any position.

        Returns:
            'X' or 'O' for a full line, 'D' for a draw, '-' while the game is on.
        """
        if self.winning_lines(position):
            return OTHER[self.to_move(position)]
        if EMPTY not in self.board(position) or self.moves_left(position) == 0:
            return DRAW
        return UNFINISHED

    def winning_lines(self, position: str) -> list[Line]:
        """Find every full line. One move can complete several.

        Args:
            position: Any position.

        Returns:
            The slots of each line that one player has filled.
        """
        board = self.board(position)
        return [
            line
            for line in self.lines
            if board[line[0]] == board[line[-1]] != EMPTY
            and all(board[slot] == board[line[0]] for slot in line)
        ]

    def threats(self, position: str, mark: str) -> tuple[int, ...]:
        """Find where a player would win with their next move, unless it is blocked.

        Args:
            position: An unfinished position, with either player to move.
            mark: The player.

        Returns:
            The slots, ascending.
        """
        board = self.board(position)
        gaps = ([slot for slot in line if board[slot] != mark] for line in self.lines)
        return tuple(sorted({gap[0] for gap in gaps if len(gap) == 1 and board[gap[0]] == EMPTY}))

    def next_to_vanish(self, position: str) -> tuple[int, ...]:
        """Find the marks that their owners' next moves will remove.

        Args:
            position: Any position.

        Returns:
            Their slots; none in a variant whose marks stay.
        """
        return ()

    def moves_left(self, position: str) -> int | None:
        """Count down to the move limit.

        Args:
            position: Any position.

        Returns:
            The moves that the player to move may still make; None in a variant with no limit.
        """
        return None

    def __reduce__(self) -> str:
        """Pickle a variant by name, so that each process has only one of it.

        Returns:
            The name of its constant, such as CLASSIC.
        """
        return type(self).__name__.upper()
