"""Three classic recursions, written to be read.

Take them in this order: `minimum`, `collatz_sequence`, then `tictactoe.minimax`.
"""

from engine.collatz_sequence import collatz
from engine.minimum import find_min
from engine.tictactoe.board import open_slots, winner
from engine.tictactoe.minimax import force_win
from engine.tictactoe.play import play_games, tic_tac_toe

__all__ = ["collatz", "find_min", "force_win", "open_slots", "play_games", "tic_tac_toe", "winner"]
