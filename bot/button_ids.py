"""Button ids: how each is written, and the pattern that reads it back.

Messages outlive releases, so an id that was once sent must be understood for ever.
"""

import re

from bot.games.game import Game
from bot.games.rules import Action

_ID = r"(?P<game>\d{1,19})"
_BOARD = r"(?P<board>[XO-]{9})"

GAME = re.compile(rf"game:{_ID}:(?P<version>\d{{1,9}}):(?P<action>[1-9]|{'|'.join(Action)})")
RETRY = re.compile(rf"retry:{_ID}:{_BOARD}")
POSITION = re.compile(rf"position:{_BOARD}:(?P<action>[1-9]|play)")
FORGET = re.compile(r"forget:(?P<answer>yes|no)")


def game(shown: Game, action: Action | int) -> str:
    """Name a control, or a slot, on one version of a game."""
    return f"game:{shown.id}:{shown.version}:{action + 1 if isinstance(action, int) else action}"


def retry(reviewed: Game, board: str) -> str:
    """Name a position in a game's review."""
    return f"retry:{reviewed.id}:{board}"


def position(board: str, slot: int | None) -> str:
    """Name a slot of an analysed position, or with None its Play from here."""
    return f"position:{board}:{'play' if slot is None else slot + 1}"


def forget(*, confirmed: bool) -> str:
    """Name an answer to /forget. Only its asker can see, and so press, that message."""
    return f"forget:{'yes' if confirmed else 'no'}"
