"""A tic-tac-toe position as a person types it."""

import re

from bot.errors import Refusal
from bot.text import count, quote
from engine.tictactoe.board import EMPTY, O, X, as_position

_EXAMPLE = "Give nine squares, row by row, with - for a free one: `/analyze -O- -X- ---`."
_MARKS = {
    **dict.fromkeys("XxХхΧχＸｘ×✕✖✗✘❌❎🇽", X),
    **dict.fromkeys("Oo0ОоΟοＯｏ○◯⭕🅾🇴", O),
    **dict.fromkeys("-._*?#~·•–—−⬜⬛◻◼◽◾▫▪□■🔲🔳➖", EMPTY),
}
_SEPARATOR = re.compile(r"""[\s,;/\\|()\[\]{}'"‘’“”`]""")


def parse_board(text: str) -> str:
    """Read a position, or raise a Refusal that says what is wrong with it."""
    squares = _squares(text)
    digits = {int(square) - slot for slot, square in enumerate(squares) if square in "123456789"}
    if digits in ({0}, {1}):  # free squares that show their own number, from 0 or from 1
        squares = [EMPTY if s == str(slot + min(digits)) else s for slot, s in enumerate(squares)]
    unknown = next((square for square in squares if square not in _MARKS), None)
    if unknown and not (unknown in "123456789" and len(squares) != 9):
        raise Refusal(f"{quote(unknown)} is not X, O or a free square.\n{_EXAMPLE}")
    if len(squares) != 9:
        raise Refusal(f"{quote(text)} has {count(len(squares), 'square')}, not 9.\n{_EXAMPLE}")
    try:
        return as_position([_MARKS[square] for square in squares])
    except ValueError as reason:
        raise Refusal(f"No game can reach that board: {reason}.\n{_EXAMPLE}") from None


def _squares(text: str) -> list[str]:
    """Pick out the squares. Where that can be done in several ways, take one that gives nine."""
    text = re.sub(r"[\ufe0f\u20e3\u200b]|(?<!-)-+(?:\+-+)+", "", text)  # emoji parts, grid lines
    text = re.sub(r"(?i)\b(?:force_win|winner|open_slots|print|python|py)\b|\b\w+ ?[=:]", "", text)
    text = re.sub(r"\b(?:None|null)\b|\[ ?\]", EMPTY, text).replace("…", "...")
    cells = re.split(r"[,;|/\n]", text.strip("\n"))
    readings = [
        _SEPARATOR.sub("", text),
        _SEPARATOR.sub("", text.replace("—", "--")),  # a phone turns -- into a long dash
        "".join(_SEPARATOR.sub("", cell) or EMPTY for cell in cells),  # X,,O or ['X', ' ', 'O']
        _SEPARATOR.sub("", text.replace(" ", EMPTY)) if "  " in text or "/" in text else "",
    ]
    return list(next((reading for reading in readings if len(reading) == 9), readings[0]))
