"""The daily puzzle: one position for everyone, and one game of it for each person."""

from dataclasses import replace

from bot.games.game import Game, Mode
from bot.games.service import Request, new_puzzle
from bot.games.storage.store import Store
from engine.variants import FIVE


def make(request: Request) -> Game:
    """Make the day's puzzle, a win in 3 or 4 moves by turns. This solves, and stores nothing."""
    return new_puzzle(request, FIVE, moves=3 + request.day % 2, seed=request.day)


def open_puzzle(store: Store, request: Request, made: Game | None = None) -> Game | None:
    """Bring back a person's game of today's puzzle, or start it.

    The first position stored is the day's, so an upgrade cannot change it. None means that there
    is none yet: call again with what `make` returns.
    """
    game = store.daily_game(request.day, request.user_id)
    if game is None:
        model = store.daily_game(request.day) or made
        if model is None:
            return None
        game = replace(request.new_game(), mode=Mode.PUZZLE, variant=model.variant, day=request.day)
        store.add(game := replace(game, start=model.start, goal=model.goal))
    if request.guild_id is not None:
        store.enrol(request.guild_id, request.user_id, request.user_name)
    return game
