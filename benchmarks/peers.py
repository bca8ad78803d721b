"""The same work done by other packages. Each function raises ImportError if its peer is absent."""

from collections.abc import Callable

from engine.tictactoe.board import LINES


def easyai_search() -> Callable[[], object]:
    """Solve the empty board with Negamax and a new transposition table, its faster setting."""
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    class Game(TwoPlayerGame):
        def __init__(self) -> None:
            self.players, self.current_player, self.board = [None, None], 1, [0] * 9

        def possible_moves(self) -> list[int]:
            return [slot for slot in range(9) if not self.board[slot]]

        def make_move(self, slot: int) -> None:
            self.board[slot] = self.current_player

        def unmake_move(self, slot: int) -> None:
            self.board[slot] = 0

        def scoring(self) -> int:
            board, last = self.board, self.opponent_index
            return -100 * any(board[a] == board[b] == board[c] == last for a, b, c in LINES)

        def is_over(self) -> bool:
            return bool(self.scoring()) or 0 not in self.board

        def ttentry(self) -> tuple[int, ...]:
            return tuple(self.board)

    return lambda: Negamax(9, tt=TranspositionTable())(Game())


def open_spiel_search() -> Callable[[], object]:
    """Solve the empty board with its Python alpha-beta search, on its C++ game."""
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("tic_tac_toe")
    return lambda: alpha_beta_search(game)


def collatz_package(n: int) -> Callable[[], object]:
    """List a whole sequence."""
    from collatz import hailstone_sequence

    return lambda: hailstone_sequence(n, max_total_stopping_time=10**6)
