"""What each request does to the stored games. Run these through `Database.run`.

The database's thread must never think, so what needs the solver is worked out first and passed in.
"""

import random
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.games import rules, standings
from bot.games.game import DAY_SECONDS, Game, Marks, Mode, Status
from bot.games.storage.store import ErasedDuel, Store
from bot.languages import _
from bot.languages.catalog import ENGLISH
from bot.text import person
from engine.tictactoe.board import OTHER, X
from engine.tictactoe.players import Level
from engine.variants import CLASSIC, Variant
from engine.variants.puzzles import make_puzzle

MOST_PINGS = 3  # of one person by another, in an hour
_HOUR_SECONDS = 3600
_CHALLENGES_KEPT_SECONDS = 30 * DAY_SECONDS
_BETWEEN_SHARES_SECONDS = 60


@dataclass(frozen=True)
class Request:
    """Who asks for a game, where and when."""

    id: int  # the interaction's, which becomes the game's
    channel_id: int
    user_id: int
    now: int
    user_name: str = ""
    language: str = ENGLISH
    guild_id: int | None = None

    @property
    def day(self) -> int:
        """The UTC day, counted from 1970."""
        return self.now // DAY_SECONDS

    def new_game(self) -> Game:
        """Make a game with the default options."""
        return Game(
            self.id,
            self.channel_id,
            self.user_id,
            changed_at=self.now,
            language=self.language,
            owner_name=self.user_name,
        )


@dataclass(frozen=True)
class Options:
    """The options of a new game. None stands for one that was left out."""

    mode: Mode | None = None
    opponent_id: int | None = None  # None in a duel makes an open challenge
    level: Level | None = None
    mark: str | None = None
    is_rematch: bool = False
    variant: Variant | None = None
    marks: Marks | None = None
    opponent_name: str = field(default="", compare=False)

    @classmethod
    def for_rematch(cls, game: Game, user_id: int) -> "Options":
        """Repeat a game's options. A duel swaps sides."""
        same = cls(game.mode, is_rematch=True, variant=game.variant, marks=game.marks)
        if game.mode is Mode.SOLO:
            return replace(same, level=game.level, mark=game.owner_mark)
        mark = OTHER[game.people[user_id]]
        return replace(
            same, opponent_id=game.player(mark), mark=mark, opponent_name=game.name(mark)
        )

    def matches(self, game: Game, user_id: int) -> bool:
        """Say whether a game is what these options ask for."""
        mark = game.people[user_id]
        return (
            self.mode in (None, game.mode)
            and (self.mode is None or self.opponent_id == game.player(OTHER[mark]))
            and self.level in (None, game.level)
            and self.mark in (None, mark)
            and self.variant in (None, game.variant)
            and self.marks in (None, game.marks)
        )

    def new_game(self, request: Request) -> Game:
        """Make the game that these options ask for, before any move."""
        variant = self.variant or CLASSIC
        game = replace(
            request.new_game(),
            owner_mark=self.mark or X,
            variant=variant,
            start=variant.start,
            marks=self.marks or Marks.LETTERS,
        )
        if self.mode is not Mode.DUEL:
            return replace(game, level=self.level or Level.UNBEATABLE)
        return replace(
            game,
            mode=Mode.DUEL,
            status=Status.CHALLENGE,
            opponent_id=self.opponent_id,
            opponent_name=self.opponent_name,
            guild_id=request.guild_id,
        )


@dataclass(frozen=True)
class Opened:
    """The game to show to someone who asked for one, and what else they should know."""

    game: Game
    is_in_the_way: bool = False  # other options were asked for, but this must end first
    ping: int | None = None
    is_out_of_pings: bool = False
    called_off: bool = False  # a challenge of theirs gave way to this


def open_game(store: Store, request: Request, options: Options, new: Game) -> Opened:
    """Bring back the game that the person means, or else store the new one."""
    own = store.open_game(request.user_id, request.channel_id)
    if game := _game_to_bring_back(store, request, options, own):
        is_wanted = options.matches(game, request.user_id)
        is_theirs = game.status is Status.CHALLENGE and game.opponent_id == request.user_id
        if is_theirs and is_wanted and options.is_rematch:  # both pressed Rematch
            game = rules.answer_challenge(game, request.user_id, rules.Action.ACCEPT, request.now)
            store.update(game)
        return Opened(game, is_in_the_way=(game.is_under_way or is_theirs) and not is_wanted)

    waiting = None
    if own and own.status is Status.CHALLENGE:
        waiting = None if own.has_lapsed(request.now) else own
        store.update(rules.withdraw(own, request.now))
    elif own:
        store.delete(own)
    store.add(new)
    if new.opponent_id is None:
        return Opened(new, called_off=bool(waiting))
    if waiting and waiting.opponent_id == new.opponent_id:  # they have just been pinged
        return Opened(new, called_off=True)
    if store.pings_sent(new.owner_id, new.opponent_id, request.now - _HOUR_SECONDS) >= MOST_PINGS:
        return Opened(new, is_out_of_pings=True, called_off=bool(waiting))
    store.add_ping(new)
    return Opened(new, ping=new.opponent_id, called_off=bool(waiting))


def _game_to_bring_back(
    store: Store, request: Request, options: Options, own: Game | None
) -> Game | None:
    joined = store.duels_joined(request.user_id, request.channel_id)
    for duel in joined:
        if duel.owner_id == options.opponent_id and not duel.has_lapsed(request.now):
            return duel
    if own and own.is_under_way:
        return own
    if options == Options():
        return next((duel for duel in joined if duel.is_under_way), None)
    # The same challenge again, or a second click on Rematch, must not replace the first.
    is_repeat = options.mode is Mode.DUEL or options.is_rematch
    if own and is_repeat and options.matches(own, request.user_id):
        return None if own.has_lapsed(request.now) else own
    return None


def start_practice(store: Store, request: Request, board: str, like: Game | None = None) -> Game:
    """Start a game against the perfect player, with the person to move in a given position.

    It is classic, unless it takes the variant and the marks of another game.
    """
    game = replace(request.new_game(), mode=Mode.PRACTICE, start=board)
    if like:
        game = replace(game, variant=like.variant, marks=like.marks)
    game = replace(game, owner_mark=game.turn)
    store.add(game)
    return game


def retry(store: Store, request: Request, game_id: int, board: str) -> Game:
    """Practise a position from a game's review, unless that game has been erased."""
    reviewed = load(store, game_id)
    if not reviewed.variant.is_position(board):
        raise Refusal(_(rules.OUTDATED))
    return start_practice(store, request, board, like=reviewed)


def new_puzzle(request: Request, variant: Variant, moves: int, seed: int) -> Game:
    """Make a puzzle. This solves, and stores nothing."""
    start = make_puzzle(variant, moves, seed)
    return replace(request.new_game(), mode=Mode.PUZZLE, variant=variant, start=start, goal=moves)


def load(store: Store, game_id: int) -> Game:
    """Find a game, or say what became of it."""
    if game := store.get(game_id):
        return game
    if duel := store.erased_duel(game_id):
        raise Refusal(_how_it_ended(duel))
    raise Refusal(
        _(
            "That game is gone: a newer one replaced it, or it was erased. "
            "`/tictactoe` shows your game, or starts one."
        )
    )


def _how_it_ended(duel: ErasedDuel) -> str:
    name = person(duel.user_id, duel.name)
    ending = {
        1: _("{name} **won** the duel.", name=name),
        0: _("**It's a draw.**"),
        -1: _("{name} **lost** the duel: the other player won.", name=name),
    }
    why = _("That game is gone: a player erased it with `/forget`, which resigns an open duel.")
    return f"{ending[duel.score]}\n{why}"


def save(store: Store, game: Game) -> Game | None:
    """Store a game's next version, and return it as stored. None if another click came first."""
    if game.is_over:
        game = replace(game, rating_change=standings.rating_change(store, game))
    if not store.try_update(game):
        return None
    if game.is_over:
        standings.count_result(store, game)
    return game


def share(store: Store, game: Game, now: int) -> None:
    """Allow a result to be posted, but not twice by a double tap."""
    if not store.try_share(game, now, unless_since=now - _BETWEEN_SHARES_SECONDS):
        raise Refusal(_("You have just shared this result."))


def call_off(store: Store, game_id: int, now: int) -> None:
    """Withdraw a challenge that could not be shown to the person challenged."""
    game = load(store, game_id)
    if game.status is Status.CHALLENGE:
        store.update(rules.withdraw(game, now))
        store.delete_ping(game)


def forget(store: Store, user_id: int, now: int) -> bool:
    """Erase a person, and say whether anything was stored about them."""
    for duel in store.duels_being_played(user_id):  # so that each opponent gets the win
        save(store, rules.resign(duel, user_id, now))
    return store.erase(user_id)


def tidy(store: Store, now: int) -> bool:
    """Erase old challenges and pings, which name people who may never have used the bot."""
    return store.erase_old(now - _CHALLENGES_KEPT_SECONDS, now - _HOUR_SECONDS)


# For programs: each of these thinks and stores in one call, so it holds up the database meanwhile.


class Started(NamedTuple):
    """The game to show after /tictactoe."""

    game: Game
    is_in_the_way: bool = False
    ping: int | None = None


def start(store: Store, request: Request, options: Options) -> Started:
    """Bring back the game that the person means, or start a new one."""
    opened = open_game(store, request, options, rules.with_bot_move(options.new_game(request)))
    return Started(opened.game, opened.is_in_the_way, opened.ping)


def start_puzzle(store: Store, request: Request, moves: int, variant: Variant = CLASSIC) -> Game:
    """Start a random puzzle of a given length."""
    store.add(game := new_puzzle(request, variant, moves, random.getrandbits(64)))
    return game


def click(store: Store, pressed: rules.Click) -> Game:
    """Apply a click, and return the game as it now stands."""
    before = load(store, pressed.game_id)
    after = rules.apply(before, pressed)
    return before if after.version == before.version else save(store, after) or before
