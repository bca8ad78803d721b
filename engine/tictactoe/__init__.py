"""Tic-tac-toe: the rules (`board`), `minimax`, and the `players`, `play` and `coach` on top."""
