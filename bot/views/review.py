"""The review of a finished game."""

from collections.abc import Sequence
from itertools import groupby

from bot import button_ids
from bot.games.game import Game, Mode, Seat
from bot.languages import _, ngettext
from bot.views.advice import reason_text
from bot.views.layout import Message, Part, button, message, row
from bot.views.names import player_name, players, square_name, symbol
from bot.views.status import ending
from engine.tictactoe.board import EMPTY, OTHER
from engine.variants.coach import DRAW, LOSS, WIN, Advice, Reason, ReviewedMove

_ROOM = 3200  # of Discord's 4,000 characters; the rest is for the opening and the end
_MOST_RETRIES = 11  # each takes three of Discord's 40 components


def draw_review(game: Game, moves: Sequence[ReviewedMove]) -> Message:
    """Go through a game. Each mistake that a person made is explained, and can be retried."""
    lines = _opening(game, moves)
    parts: list[Part] = []
    room, retries = _ROOM, 0
    numbered = enumerate(moves, start=1)
    # Sound moves are listed together. Each mistake is a group of its own.
    for is_mistake, group in groupby(numbered, lambda item: _is_mistake(game, item[1]) * item[0]):
        run = list(group)
        text = _mistake(game, run[0][1]) if is_mistake else _sound_moves(game, run)
        room -= len(text)
        if room < 0 or retries == _MOST_RETRIES:
            lines.append(_("The moves from {number} on do not fit here.", number=run[0][0]))
            break
        lines.append(text)
        move = run[0][1]
        if is_mistake and _is_by_a_person(game, move):
            retry = button_ids.retry(game, move.position)
            parts += ["\n".join(lines), row(button(_("Retry from here"), retry))]
            lines, retries = [], retries + 1
    return message(*parts, "\n".join([*lines, ending(game)]))


def _is_mistake(game: Game, move: ReviewedMove) -> bool:
    """A slower win is a mistake only where the task was the fastest."""
    is_worse = move.played.result < move.best.result
    return move.better is not None and (is_worse or game.mode is Mode.PUZZLE)


def _is_by_a_person(game: Game, move: ReviewedMove) -> bool:
    return game.seat(game.variant.to_move(move.position)) is Seat.PERSON


def _opening(game: Game, moves: Sequence[ReviewedMove]) -> list[str]:
    """Count the people's mistakes. The bot's are not held against them."""
    mistakes = sum(_is_mistake(game, move) and _is_by_a_person(game, move) for move in moves)
    if not mistakes:
        return [_("**Review: no mistakes**"), players(game)]
    return [
        ngettext("**Review: {count} mistake**", "**Review: {count} mistakes**", mistakes),
        players(game),
        "-# " + _("In a diagram, `[ ]` marks the move played and `( )` the better one."),
    ]


def _sound_moves(game: Game, run: list[tuple[int, ReviewedMove]]) -> str:
    """List moves that changed nothing, with the value that they all kept."""
    played = " · ".join(
        f"{symbol(game, game.variant.to_move(move.position))}\xa0{square_name(game, move.slot)}"
        for _n, move in run
    )
    last = run[-1][1]
    mover = game.variant.to_move(last.position)
    # Translators: {moves} is like "X 5 · O 1". The rest says how the game stood after them.
    if last.played.result == DRAW:
        return _("{moves}: a draw with best play.", moves=played)
    winner = mover if last.played.result == WIN else OTHER[mover]
    return _("{moves}: {mark} is winning.", moves=played, mark=symbol(game, winner))


def _mistake(game: Game, move: ReviewedMove) -> str:
    mark = game.variant.to_move(move.position)
    places = {"name": player_name(game, mark), "square": square_name(game, move.slot)}
    if move.played.result == WIN:
        sentences = [_("**{name} plays {square}, a slower win.**", **places)]
    elif move.best.result == WIN:
        sentences = [_("**{name} plays {square}, and gives up the win.**", **places)]
    else:
        sentences = [_("**{name} plays {square}, and gives up the draw.**", **places)]
    if move.reply:
        sentences.append(_consequence(game, move, move.reply))
    if not (move.better and _is_by_a_person(game, move)):
        return " ".join(sentences)
    better = _("Better was **{square}**.", square=square_name(game, move.better.slot))
    is_defence = move.better.reason in (Reason.STOPS_WIN, Reason.KEEPS_LINES, Reason.SAFE)
    if is_defence and move.reply:  # the danger to name is the one that came about
        why = _("It prevents that.")
    else:
        why = reason_text(game, move.position, move.better)
    diagram = _diagram(game, move, move.better.slot)
    return f"⚠️ {' '.join(sentences)}\n{better} {why}\n```\n{diagram}\n```"


# Translators: {mark} is X, O or an emoji. To fork is to make two threats at once.
def _consequence(game: Game, move: ReviewedMove, reply: Advice) -> str:
    opponent = OTHER[game.variant.to_move(move.position)]
    places = {"mark": symbol(game, opponent), "square": square_name(game, reply.slot)}
    if move.played.result != LOSS:
        if reply.reason is Reason.BLOCKS:
            return _("{mark} now blocks with {square}, and nothing wins after that.", **places)
        return _("{mark} now has time to defend with {square}.", **places)
    if reply.reason is Reason.WINS:
        return _("{mark} now wins with {square}.", **places)
    if reply.reason is Reason.FORKS:
        return _("{mark} now forks with {square}.", **places)
    return _("{mark} now forces a win, starting with {square}.", **places)


def _diagram(game: Game, move: ReviewedMove, better: int) -> str:
    """Draw the board before a move. Emoji would not line up, so its marks are letters."""
    board, width = game.variant.board(move.position), game.variant.width
    size = len(str(len(board)))
    cells = []
    for slot, mark in enumerate(board):
        left, right = {move.slot: ("[", "]"), better: ("(", ")")}.get(slot, (" ", " "))
        shown = f"{slot + 1:0{size}}" if left != " " else "·" if mark == EMPTY else mark
        cells.append(f"{left}{shown:>{size}}{right}")
    rows = ("".join(cells[first : first + width]) for first in range(0, len(board), width))
    return "\n".join(map(str.rstrip, rows))
