"""The classic game as a variant. `engine.tictactoe` does all the work."""

from engine.tictactoe.board import EMPTY_BOARD, LINES, to_move, winner
from engine.tictactoe.minimax import LOSS, WIN, best_outcome
from engine.tictactoe.players import choose_move, perfect_moves
from engine.variants.variant import Variant


class Classic(Variant):
    """Three in a row on 3×3."""

    name = "classic"
    width = 3
    start = EMPTY_BOARD
    lines = LINES
    longest_win = 3
    is_quick = True
    puzzle_lengths = (2, 3)
    puzzle_turns = range(2, 7, 2)
    own_players = staticmethod(choose_move)

    def result(self, position: str) -> str:
        """Say how a game stands.

        Args:
            position: Any position.

        Returns:
            'X' or 'O' for three in a row, 'D' for a draw, '-' while the game is on.
        """
        return winner(position)

    def can_force_win(self, position: str, mark: str, moves: int) -> bool:
        """Ask minimax whether a player can win against every defence.

        Args:
            position: An unfinished position, with either player to move.
            mark: The attacker.
            moves: How many more moves the attacker may make.

        Returns:
            True if that many are enough.
        """
        best = best_outcome(position)
        return best.result == (WIN if mark == to_move(position) else LOSS) and best.moves <= moves

    def appeal(self, position: str, slot: int) -> int:
        """Prefer the moves that the perfect player makes.

        Args:
            position: An unfinished position.
            slot: A free slot.

        Returns:
            1 for one of them, else 0.
        """
        return int(slot in perfect_moves(position))


CLASSIC = Classic()
