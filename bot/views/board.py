"""Nine buttons that draw a position."""

from collections.abc import Callable, Mapping

from discord import ButtonStyle

from bot.views.layout import Part, button, row
from engine.tictactoe.board import EMPTY, O, X, full_lines

_STYLES = {X: ButtonStyle.primary, O: ButtonStyle.danger, EMPTY: ButtonStyle.secondary}


def board_rows(
    board: str,
    button_id: Callable[[int], str],
    *,
    playable: bool,
    styles: Mapping[int, ButtonStyle] | None = None,
) -> list[Part]:
    """Draw a board, with any winning line in green. `styles` recolours other slots."""
    won = {slot: ButtonStyle.success for line in full_lines(board) for slot in line}
    styles = {**(styles or {}), **won}
    squares = [
        button(
            square_label(board, slot),
            button_id(slot),
            styles.get(slot, _STYLES[mark]),
            enabled=playable and mark == EMPTY,
        )
        for slot, mark in enumerate(board)
    ]
    return [row(*squares[first : first + 3]) for first in (0, 3, 6)]


def square_label(board: str, slot: int) -> str:
    """Write a square: its mark, or its number while it is free."""
    return str(slot + 1) if board[slot] == EMPTY else board[slot]


def winning_squares(board: str) -> str:
    """Name the winning line for those who cannot see its colour: "3-5-7"."""
    return " and ".join("-".join(str(slot + 1) for slot in line) for line in full_lines(board))
