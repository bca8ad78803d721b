"""What a click does to a game. Nothing here touches the database, the clock or Discord."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from bot.errors import Refusal
from bot.games.game import Game, Mode, Status
from engine.tictactoe.board import EMPTY, OTHER, UNFINISHED, winner
from engine.tictactoe.minimax import best_outcome, outcome
from engine.tictactoe.players import choose_move


class Action(StrEnum):
    """The controls below a board. These values are in button ids, so they never change."""

    ACCEPT = "accept"
    DECLINE = "decline"
    HINT = "hint"
    RESIGN = "resign"
    CLAIM = "claim"
    REMATCH = "rematch"
    AGAIN = "again"
    REVIEW = "review"


@dataclass(frozen=True)
class Click:
    """Who pressed what, on which version of a game, and when."""

    game_id: int
    version: int
    action: Action | int  # a control, or a slot
    user_id: int
    now: int
    bot_started_at: int


def controls(game: Game) -> tuple[Action, ...]:
    """List the controls that a game offers as it stands."""
    if game.status is Status.CHALLENGE:
        return Action.ACCEPT, Action.DECLINE
    if game.status is Status.PLAYING and game.mode is Mode.DUEL:
        return Action.RESIGN, Action.CLAIM
    if game.status is Status.PLAYING:
        return Action.HINT, Action.RESIGN
    if game.is_over:
        return Action.REMATCH if game.counts else Action.AGAIN, Action.REVIEW
    return ()


def apply(game: Game, click: Click) -> Game:
    """Check the player, then the version, then the turn, and return the game after the click.

    A click on an outdated board returns the game as it is, to be redrawn. So do Hint, Review and
    Rematch, which change nothing here.
    """
    _check_player(game, click)
    if click.version != game.version:
        return game
    if isinstance(click.action, int):
        return _play(game, click, click.action)
    if click.action not in controls(game):
        raise Refusal("That button no longer applies. `/tictactoe` shows your game, or starts one.")
    match click.action:
        case Action.ACCEPT | Action.DECLINE:
            return _answer_challenge(game, click)
        case Action.RESIGN:
            return resign(game, click.user_id, click.now)
        case Action.CLAIM:
            return _claim(game, click)
        case Action.AGAIN:
            return _next(game, click.now, moves="", status=Status.PLAYING, result=None)
    return game


def with_bot_move(game: Game) -> Game:
    """Let the bot move, if it is its turn."""
    if game.status is not Status.PLAYING or game.player(game.turn) is not None:
        return game
    return _with_move(game, choose_move(game.level, game.board))


def resign(game: Game, user_id: int, now: int) -> Game:
    """End a game in favour of the other side."""
    return _next(game, now, status=Status.RESIGNED, result=OTHER[game.people[user_id]])


def withdraw(game: Game, now: int) -> Game:
    """End a challenge that was never accepted."""
    return _next(game, now, status=Status.LAPSED if game.has_lapsed(now) else Status.WITHDRAWN)


def _next(game: Game, now: int, **changes: Any) -> Game:
    return replace(game, version=game.version + 1, changed_at=now, **changes)


def _check_player(game: Game, click: Click) -> None:
    open_to_all = click.action is Action.REVIEW or (
        click.action is Action.REMATCH and game.mode is Mode.SOLO
    )
    if click.user_id in game.people or open_to_all:
        return
    if game.mode is Mode.PUZZLE:
        raise Refusal("This is someone else's puzzle. Start your own with `/puzzle`.")
    raise Refusal("This is someone else's game. Start your own with `/tictactoe`.")


def _play(game: Game, click: Click, slot: int) -> Game:
    if game.status is not Status.PLAYING:
        raise Refusal("That game is not being played. Start a new one with `/tictactoe`.")
    if game.player(game.turn) != click.user_id:
        raise Refusal(f"It's not your turn. Wait for {game.turn} to move.")
    if game.board[slot] != EMPTY:
        raise Refusal(f"Square {slot + 1} is taken. Choose one that shows a number.")
    if game.mode is Mode.PUZZLE and outcome(game.board, slot) != best_outcome(game.board):
        return _next(game, click.now, moves=f"{game.moves}{slot}", status=Status.SLIPPED)
    return _next(with_bot_move(_with_move(game, slot)), click.now)


def _with_move(game: Game, slot: int) -> Game:
    game = replace(game, moves=f"{game.moves}{slot}")
    result = winner(game.board)
    return game if result == UNFINISHED else replace(game, status=Status.FINISHED, result=result)


def _answer_challenge(game: Game, click: Click) -> Game:
    is_challenger = click.user_id == game.owner_id
    if game.has_lapsed(click.now) or (is_challenger and click.action is Action.DECLINE):
        return withdraw(game, click.now)
    if is_challenger:
        raise Refusal("Only the person you challenged can accept. Decline calls it off.")
    accepted = click.action is Action.ACCEPT
    return _next(game, click.now, status=Status.PLAYING if accepted else Status.DECLINED)


def _claim(game: Game, click: Click) -> Game:
    if game.player(game.turn) == click.user_id:
        raise Refusal("It's your turn, so it's your clock that is running. Pick a square.")
    deadline = game.deadline(click.bot_started_at)
    if click.now < deadline:
        raise Refusal(f"Not yet: {game.turn} still has time. You can claim <t:{deadline}:R>.")
    return _next(game, click.now, status=Status.TIMED_OUT, result=game.people[click.user_id])
