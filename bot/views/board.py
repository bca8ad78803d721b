"""The buttons that draw a position."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isqrt

from discord import ButtonStyle

from bot.text import listed
from bot.views.layout import Part, button, row
from engine.tictactoe.board import EMPTY


def board_rows(
    board: str,
    button_id: Callable[[int], str],
    symbols: Mapping[str, str],
    styles: Sequence[ButtonStyle],
    *,
    playable: bool,
) -> list[Part]:
    """Draw a board. Marks are always enabled, because Discord dims a button that is not."""
    squares = [
        button(
            symbols.get(mark) or str(slot + 1),
            button_id(slot),
            styles[slot],
            enabled=playable or mark != EMPTY,
        )
        for slot, mark in enumerate(board)
    ]
    width = isqrt(len(board))
    return [row(*squares[first : first + width]) for first in range(0, len(board), width)]


def lines_in_words(lines: Iterable[Iterable[int]]) -> str:
    """Name winning lines for those who cannot see their colour: "3-5-7"."""
    return listed(["-".join(str(slot + 1) for slot in line) for line in lines])
