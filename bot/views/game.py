"""A game as a message: who plays, what just happened, the board and its controls."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot import button_ids
from bot.games.game import Game, Mode, Status
from bot.games.rules import Action, controls
from bot.languages import N_, _
from bot.views import status
from bot.views.advice import hint_text
from bot.views.board import board_rows
from bot.views.challenge import challenge_text
from bot.views.layout import (
    BLUE,
    GAP,
    GREEN,
    GREY,
    MOST_IN_A_ROW,
    RED,
    Button,
    Message,
    Part,
    button,
    message,
    room_beside,
    row,
)
from bot.views.names import SYMBOLS, VARIANT_TITLES, player_name, square_name
from bot.views.standings import streak_text
from engine.tictactoe.board import EMPTY, OTHER, X
from engine.tictactoe.players import Level
from engine.variants import VARIANTS
from engine.variants.coach import Advice

# Translators: these are buttons below a board. A phone has room for short words only.
_CONTROLS = {
    Action.ACCEPT: (N_("Accept"), ButtonStyle.success),
    Action.DECLINE: (N_("Decline"), ButtonStyle.secondary),
    Action.HINT: (N_("Hint"), ButtonStyle.secondary),
    Action.RESIGN: (N_("Resign"), ButtonStyle.secondary),
    Action.CLAIM: (N_("Claim win"), ButtonStyle.secondary),
    Action.REMATCH: (N_("Rematch"), ButtonStyle.primary),
    Action.AGAIN: (N_("Try again"), ButtonStyle.primary),
    Action.REVIEW: (N_("Review"), ButtonStyle.secondary),
    Action.NEXT: (N_("Next"), ButtonStyle.primary),
    Action.SHARE: (N_("Share"), ButtonStyle.success),
}


def game_message(
    game: Game,
    clock_started_at: int,
    notes: Sequence[str] = (),
    *,
    hint: Advice | None = None,
    resigning: str | None = None,
    streak: int | None = None,
) -> Message:
    """Draw a game, or the challenge to one.

    Args:
        game: What to draw.
        clock_started_at: When a duel's clock last restarted.
        notes: Sentences to put first.
        hint: Advice to write into the board.
        resigning: The mark whose player is being asked whether they mean it.
        streak: The player's days in a row, once a daily puzzle is over.
    """
    buttons = _question(game, resigning) if resigning else _controls(game)
    if game.status is not Status.PLAYING and not game.is_over:
        return message(
            "\n".join([*notes, challenge_text(game)]), row(*buttons), colour=_colour(game)
        )

    if game.is_over:
        state = [status.verdict(game), status.last_move(game), status.ending(game)]
        lines = [" ".join(filter(None, state)), "" if streak is None else streak_text(streak)]
        small_print = [status.rating_line(game)]
    else:
        # Always two lines: if the board moved, the second half of a double tap would hit a square.
        lines = [status.last_move(game) or _("The game begins."), status.whose_turn(game)]
        if resigning:
            lines[1] = _("**{name}, resign this game?**", name=player_name(game, resigning))
        small_print = status.small_print(game, clock_started_at)
    symbols = SYMBOLS[game.marks]
    labels = [symbols.get(mark) or square_name(game, slot) for slot, mark in enumerate(game.board)]
    slot_id, styles = partial(button_ids.game, game), _styles(game, hint)
    parts: list[Part] = [
        "\n".join(filter(None, [*notes, status.heading(game), *lines])),
        *board_rows(game.board, labels, styles, slot_id, playable=not game.is_over),
        "\n".join(f"-# {line}" for line in small_print if line),
        GAP,  # it keeps a thumb off the wrong row, also when a new board slides under it
        row(*buttons),
    ]
    if offers := _offers(game):
        room = min(room_beside(parts) - 1, MOST_IN_A_ROW)  # their row counts too
        parts.append(row(*offers[:room]))
    return message(*parts, f"💡 {hint_text(game, hint)}" if hint else "", colour=_colour(game))


def _styles(game: Game, hint: Advice | None) -> list[ButtonStyle]:
    """Colour the squares: the person blue and the bot red, or in a duel X blue and O red."""
    blue = X if game.mode is Mode.DUEL else game.owner_mark
    colours = {
        blue: ButtonStyle.primary,
        OTHER[blue]: ButtonStyle.danger,
        EMPTY: ButtonStyle.secondary,
    }
    line = game.variant.winning_lines(game.position) if game.is_over else []
    lost = bool(line) and status.is_lost(game)
    if lost:  # so that only the line is red
        colours[OTHER[blue]] = ButtonStyle.secondary
    styles = [colours[mark] for mark in game.board]
    for slots in line:
        for slot in slots:
            styles[slot] = ButtonStyle.danger if lost else ButtonStyle.success
    if not game.is_over:
        for slot in game.variant.next_to_vanish(game.position):
            styles[slot] = ButtonStyle.secondary
        for slot in [hint.slot] if hint else game.slots[-1:]:  # green says "look here"
            styles[slot] = ButtonStyle.success
    return styles


def _controls(game: Game) -> list[Button]:
    return [_control(game, action) for action in controls(game)]


def _control(game: Game, action: Action) -> Button:
    label, style = _CONTROLS[action]
    if action is Action.DECLINE and game.is_open_challenge:
        # Translators: a button that withdraws one's own challenge.
        label = N_("Call off")
    sent = Action.ASK if action is Action.RESIGN else action
    return button(_(label), button_ids.game(game, sent), style)


def _question(game: Game, mark: str) -> list[Button]:
    """Ask before resigning. The harmless answer takes Resign's place, under the finger."""
    before = controls(game)[: controls(game).index(Action.RESIGN)]
    return [
        *(_control(game, action) for action in before),
        # Translators: this takes the place of "Resign", and must be at least as wide. With "Hint"
        # and "Yes, resign" it must fit on one line of a phone: 24 letters in all.
        button(_("Play on"), button_ids.game(game, Action.STAY), ButtonStyle.primary),
        button(_("Yes, resign"), button_ids.game(game, Action.RESIGN, mark), ButtonStyle.danger),
    ]


def _offers(game: Game) -> list[Button]:
    """Give someone who did not beat the top level somewhere to go."""
    if not game.is_against_top_level or game.result in (None, game.owner_mark):
        return []
    easier = button_ids.offer(game.variant, Level.MEDIUM, game.owner_mark, game.marks)
    return [
        # Translators: a button that starts a game against an easier level.
        button(_("Easier"), easier),
        *(
            button(_(VARIANT_TITLES[other]), button_ids.offer(other, game.level, X, game.marks))
            for other in VARIANTS.values()
            if other is not game.variant
        ),
    ]


def _colour(game: Game) -> int:
    if game.status in (Status.CHALLENGE, Status.PLAYING):
        return BLUE
    if status.is_lost(game) or game.status is Status.SLIPPED:
        return RED
    return GREEN if game.result in game.people.values() else GREY
