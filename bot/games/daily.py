"""The daily puzzle: one position for everyone, and one game of it for each person."""

from dataclasses import replace

from bot.games.game import Game
from bot.games.opening import Request
from bot.games.storage.store import Store
from engine.variants import FIVE
from engine.variants.puzzles import make_puzzle


def make(day: int) -> tuple[int, str]:
    """Make a day's puzzle, a win in 3 or 4 moves by turns. Give its length and its position."""
    moves = 3 + day % 2
    return moves, make_puzzle(FIVE, moves, seed=day)


def open_puzzle(store: Store, request: Request, made: tuple[int, str] | None) -> Game | None:
    """Bring back a person's game of today's puzzle, or start it.

    The first position stored is the day's, so an upgrade cannot change it. None means that there
    is none yet: call again with what `make` returns.
    """
    game = store.daily_game(request.day, request.user_id)
    if game is None:
        model = store.daily_game(request.day)
        puzzle = (model.goal, model.start) if model else made
        if puzzle is None:
            return None
        store.add(game := replace(request.new_puzzle(FIVE, *puzzle), day=request.day))
    if request.guild_id is not None:
        store.enrol(request.guild_id, request.user_id, request.user_name)
    return game
