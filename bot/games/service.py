"""What each request does to the stored games. Run these through `Database.run`."""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.games import rules
from bot.games.game import Game, Mode, Status
from bot.games.store import Store
from engine.tictactoe.board import OTHER, X, to_move
from engine.tictactoe.coach import puzzles
from engine.tictactoe.players import Level


@dataclass(frozen=True)
class Request:
    """Who asks for a game, where and when."""

    id: int  # the interaction's, which becomes the game's
    channel_id: int
    user_id: int
    now: int

    def new_game(self) -> Game:
        """Make a game with the default options."""
        return Game(self.id, self.channel_id, self.user_id, changed_at=self.now)


@dataclass(frozen=True)
class Options:
    """The options of /tictactoe. None stands for one that was left out."""

    mode: Mode | None = None
    opponent_id: int | None = None
    level: Level | None = None
    mark: str | None = None
    is_rematch: bool = False

    @classmethod
    def for_rematch(cls, game: Game, user_id: int) -> "Options":
        """Repeat a game's options. A duel swaps sides."""
        if game.mode is Mode.SOLO:
            return cls(Mode.SOLO, None, game.level, game.owner_mark, is_rematch=True)
        mark = OTHER[game.people[user_id]]
        return cls(Mode.DUEL, game.player(mark), None, mark, is_rematch=True)

    def describe(self, game: Game, user_id: int) -> bool:
        """Say whether a game is what these options ask for."""
        mark = game.people[user_id]
        return (
            self.mode in (None, game.mode)
            and self.opponent_id in (None, game.player(OTHER[mark]))
            and self.level in (None, game.level)
            and self.mark in (None, mark)
        )


class Started(NamedTuple):
    """The game to show after /tictactoe."""

    game: Game
    is_in_the_way: bool = False  # other options were asked for, but this must end first
    ping: int | None = None


def start(store: Store, request: Request, options: Options) -> Started:
    """Bring back the game that the person means, or start a new one."""
    own = store.open_game(request.user_id, request.channel_id)
    if game := _game_to_bring_back(store, request, options, own):
        return Started(game, game.is_under_way and not options.describe(game, request.user_id))

    already_pinged = own.opponent_id if own and not own.has_lapsed(request.now) else None
    if own and own.status is Status.CHALLENGE:
        store.update(rules.withdraw(own, request.now))
    elif own:
        store.delete(own)
    game = replace(request.new_game(), owner_mark=options.mark or X)
    if options.mode is Mode.DUEL:
        game = replace(
            game, mode=Mode.DUEL, opponent_id=options.opponent_id, status=Status.CHALLENGE
        )
    else:
        game = rules.with_bot_move(replace(game, level=options.level or Level.UNBEATABLE))
    store.add(game)
    return Started(game, ping=None if game.opponent_id == already_pinged else game.opponent_id)


def _game_to_bring_back(
    store: Store, request: Request, options: Options, own: Game | None
) -> Game | None:
    joined = store.duels_joined(request.user_id, request.channel_id)
    for duel in joined:
        if duel.owner_id == options.opponent_id and not duel.has_lapsed(request.now):
            return duel
    if own and own.is_under_way:
        return own
    if options == Options() and (own is None or own.status is Status.CHALLENGE):
        return next((duel for duel in joined if duel.is_under_way), None)
    # The same challenge again, or a second click on Rematch, must not replace the first.
    is_repeat = options.mode is Mode.DUEL or options.is_rematch
    if own and is_repeat and options.describe(own, request.user_id):
        return None if own.has_lapsed(request.now) else own
    return None


def start_practice(store: Store, request: Request, board: str) -> Game:
    """Start a game against the perfect player, with the person to move in a given position."""
    game = replace(request.new_game(), mode=Mode.PRACTICE, start=board, owner_mark=to_move(board))
    store.add(game)
    return game


def retry(store: Store, request: Request, game_id: int, board: str) -> Game:
    """Practise a position from a game's review, unless that game has been erased."""
    _load(store, game_id)
    return start_practice(store, request, board)


def start_puzzle(store: Store, request: Request, moves: int) -> Game:
    """Start a random puzzle of a given length."""
    game = replace(request.new_game(), mode=Mode.PUZZLE, start=random.choice(puzzles(moves)))
    store.add(game)
    return game


def click(store: Store, pressed: rules.Click) -> Game:
    """Apply a click, and return the game as it now stands."""
    before = _load(store, pressed.game_id)
    after = rules.apply(before, pressed)
    if after.version != before.version:
        store.update(after)
    return after


def call_off(store: Store, game_id: int, now: int) -> None:
    """Withdraw a challenge that could not be shown to the person challenged."""
    game = _load(store, game_id)
    if game.status is Status.CHALLENGE:
        store.update(rules.withdraw(game, now))


def forget(store: Store, user_id: int, now: int) -> bool:
    """Erase a person, and say whether anything was stored about them."""
    for duel in store.duels_being_played(user_id):  # so that each opponent gets the win
        store.update(rules.resign(duel, user_id, now))
    return store.erase(user_id)


def _load(store: Store, game_id: int) -> Game:
    if game := store.get(game_id):
        return game
    raise Refusal(
        "That game is gone: a newer one replaced it, or a player erased it with `/forget`, which "
        "resigns an open duel. `/tictactoe` shows your game, or starts one."
    )
