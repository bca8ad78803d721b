"""What /tictactoe and each button do."""

from bot.errors import Refusal
from bot.games.game import Game
from bot.games.store import Store


def start(store: Store, game_id: int, channel_id: int, user_id: int) -> Game:
    """Bring back the person's open game, or start one."""
    if game := store.open_game(user_id, channel_id):
        if game.moves:
            return game
        store.delete(game)
    store.add(game := Game(game_id, channel_id, user_id))
    return game


def click(store: Store, game_id: int, version: int, user_id: int, action: str) -> Game:
    """Apply a click, unless its board is outdated."""
    game = store.get(game_id)
    if game is None:
        raise Refusal("That game is gone. Start a new one with `/tictactoe`.")
    if user_id != game.owner_id:
        raise Refusal("This is someone else's game. Start your own with `/tictactoe`.")
    if version == game.version:
        store.update(game := game.resign() if action == "resign" else game.play(int(action) - 1))
    return game
