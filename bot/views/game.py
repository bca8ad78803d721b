"""A game as a message: who plays, what just happened, the board and its controls."""

from functools import partial

from discord import ButtonStyle, ui

from bot import button_ids
from bot.games.game import Game, Mode, Status
from bot.games.rules import Action, controls
from bot.text import count
from bot.views.board import board_rows, winning_squares
from bot.views.layout import BLUE, GREEN, GREY, Button, Part, button, message, row
from engine.tictactoe.board import DRAW, EMPTY, OTHER, O, X
from engine.tictactoe.minimax import LOSS, WIN, best_outcome, outcome

_CONTROLS = {
    Action.ACCEPT: ("Accept", ButtonStyle.success),
    Action.DECLINE: ("Decline", ButtonStyle.secondary),
    Action.HINT: ("Hint", ButtonStyle.secondary),
    Action.RESIGN: ("Resign", ButtonStyle.secondary),
    Action.CLAIM: ("Claim win", ButtonStyle.secondary),
    Action.REMATCH: ("Rematch", ButtonStyle.primary),
    Action.AGAIN: ("Try again", ButtonStyle.primary),
    Action.NEXT: ("Next", ButtonStyle.primary),
    Action.REVIEW: ("Review", ButtonStyle.secondary),
}


def game_message(game: Game, bot_started_at: int, note: str = "") -> ui.LayoutView:
    """Draw a game, or the challenge to one."""
    parts: list[Part] = [note]
    if game.status is Status.PLAYING or game.is_over:
        state = ending(game) if game.is_over else _whose_turn(game, bot_started_at)
        parts.append(f"{_heading(game)}\n{_last_move(game)}{state}")
        # A separator keeps a thumb that aims at the bottom row off Resign.
        slot_id = partial(button_ids.game, game)
        parts += [*board_rows(game.board, slot_id, playable=not game.is_over), ui.Separator()]
    else:
        parts.append(_challenge(game))
    if buttons := [_control(game, action) for action in controls(game)]:
        parts.append(row(*buttons))
    return message(*parts, colour=_colour(game))


def _name(game: Game, mark: str) -> str:
    """Name whoever plays a mark. No names are stored, so a person is a silent mention."""
    user_id = game.player(mark)
    return "Basecase" if user_id is None else f"<@{user_id}>"


def players(game: Game) -> str:
    """Say who plays which mark."""
    return f"{_name(game, X)} (X) vs {_name(game, O)} (O)"


def ending(game: Game) -> str:
    """Say how a game ended."""
    if game.result is None:
        return _slip(game)
    if game.result == DRAW:
        return "**It's a draw.**"
    wins, loser = f"{_name(game, game.result)} **wins**", _name(game, OTHER[game.result])
    if game.status is Status.RESIGNED:
        return f"{loser} resigned, so {wins}."
    if game.status is Status.TIMED_OUT:
        return f"{loser} ran out of time, so {wins}."
    solved = "**Solved!** " if game.mode is Mode.PUZZLE else ""
    return f"{solved}{wins} with {winning_squares(game.board)}."


def _control(game: Game, action: Action) -> Button:
    label, style = _CONTROLS[action]
    return button(label, button_ids.game(game, action), style)


def _colour(game: Game) -> int:
    if game.status in (Status.CHALLENGE, Status.PLAYING):
        return BLUE
    return GREEN if game.result in game.people.values() else GREY


def _heading(game: Game) -> str:
    if game.mode is Mode.PUZZLE:
        goal = count(best_outcome(game.start).moves, "move")
        return f"**Puzzle** for {_name(game, X)}: play X, and win in **{goal}**"
    if game.mode is Mode.DUEL:
        return players(game)
    return f"{players(game)} · {game.level if game.mode is Mode.SOLO else 'practice'}"


def _last_move(game: Game) -> str:
    mark = OTHER[game.turn]
    is_own_move = game.mode is not Mode.DUEL and mark == game.owner_mark
    if not game.moves or is_own_move or game.status not in (Status.PLAYING, Status.FINISHED):
        return ""
    return f"{mark if game.mode is Mode.DUEL else 'Basecase'} played **{game.slots[-1] + 1}**. "


def _whose_turn(game: Game, bot_started_at: int) -> str:
    if game.mode is not Mode.DUEL:
        return "Your move."
    return (
        f"It's {_name(game, game.turn)}'s turn ({game.turn}).\n"
        f"-# Their time runs out <t:{game.deadline(bot_started_at)}:R>."
    )


def _slip(game: Game) -> str:
    slot = game.slots[-1]
    before = game.board[:slot] + EMPTY + game.board[slot + 1 :]
    played, best = outcome(before, slot), best_outcome(before)
    if played.result == WIN:
        return (
            f"Square **{slot + 1}** still wins, but it is slower: it takes "
            f"{count(played.moves, 'move')}, and {best.moves} would do."
        )
    cost = "O can now force a win" if played.result == LOSS else "O can now hold a draw"
    return f"Square **{slot + 1}** lets the win slip: {cost}."


def _challenge(game: Game) -> str:
    mine, theirs = game.owner_mark, OTHER[game.owner_mark]
    challenger, challenged = _name(game, mine), _name(game, theirs)
    match game.status:
        case Status.DECLINED:
            return f"{challenged} declined to play {challenger}."
        case Status.WITHDRAWN:
            return f"{challenger} called off their challenge to {challenged}."
        case Status.LAPSED:
            return f"{challenger}'s challenge to {challenged} lapsed after ten minutes."
    return (
        f"{challenged}, {challenger} challenges you to tic-tac-toe. You would play **{theirs}**.\n"
        f"-# X moves first. The challenge lapses <t:{game.lapses_at}:R>."
    )
