"""The coach's messages: a hint, a review, and the analysis of a position."""

from functools import partial

from discord import ButtonStyle, ui

from bot import button_ids
from bot.games.game import Game
from bot.text import count
from bot.views.board import board_rows, square_label, winning_squares
from bot.views.game import ending, players
from bot.views.layout import Part, button, message, row
from engine import force_win, open_slots, winner
from engine.tictactoe.board import DRAW, EMPTY, UNFINISHED, O, X, to_move
from engine.tictactoe.coach import Hint, Reason, ReviewedMove, hint, review
from engine.tictactoe.minimax import LOSS, TIE, VALUE, WIN, best_outcome, outcome

_REASONS = {
    Reason.WINS: "it wins on the spot",
    Reason.BLOCKS: "it blocks the line that your opponent is about to complete",
    Reason.FORKS: "it makes a fork, two threats of which only one can be met",
    Reason.STOPS_FORK: "it stops a fork that your opponent could make there",
    Reason.FORCES_WIN: "it forces a win in {moves} moves",
    Reason.HOLDS_DRAW: "it holds the draw",
    Reason.LASTS_LONGEST: "the game is lost against best play, but this lasts longest",
}
_VALUES = {1: "X is winning", 0: "a draw", -1: "O is winning"}
_SQUARES = {
    WIN: ("🟩", "wins", ButtonStyle.success),
    TIE: ("⬜", "draws", ButtonStyle.secondary),
    LOSS: ("🟥", "loses", ButtonStyle.danger),
}


def hint_message(game: Game) -> ui.LayoutView:
    """Suggest a square, and say why."""
    return message(f"Play {_advice(hint(game.board))}.")


def review_message(game: Game) -> ui.LayoutView:
    """Go through a finished game. Each mistake that a person made can be retried."""
    moves = review(game.slots, game.start)
    mistakes = sum(move.better is not None for move in moves)
    parts: list[Part] = []
    lines = [
        f"**Review: {count(mistakes, 'mistake') if mistakes else 'no mistakes'}**",
        players(game),
        "-# Squares are 1–9, row by row. After each move comes the position's value with best "
        f"play. At the start: {_VALUES[force_win(game.start)]}.",
    ]
    for number, move in enumerate(moves, start=1):
        mark = to_move(move.board)
        lines.append(f"**{number}.** {mark} plays {move.slot + 1} · {_VALUES[move.after]}")
        if move.better:
            lines.append(_mistake(move, move.better))
        if move.better and game.player(mark) is not None:
            retry = button("Retry from here", button_ids.retry(game, move.board))
            parts += ["\n".join(lines), row(retry)]
            lines = []
    return message(*parts, "\n".join([*lines, ending(game)]))


def analysis_message(board: str) -> ui.LayoutView:
    """Draw a position with each free square coloured by where it leads, and say it in words."""
    value, result, mark = force_win(board), winner(board), to_move(board)
    verdict = f"-# `force_win` returns {value}."
    slot_id = partial(button_ids.position, board)
    # Red means a losing square here, so the marks share one colour.
    styles = {slot: ButtonStyle.primary for slot in range(9) if board[slot] != EMPTY}
    if result != UNFINISHED:
        text = "**It's a draw**" if result == DRAW else f"**{result} has won** with "
        text += f"{winning_squares(board)}, so nobody moves\n{verdict}"
        return message(text, *board_rows(board, slot_id, playable=False, styles=styles))

    lines = []
    for slot in open_slots(board):
        leads_to = outcome(board, slot)
        symbol, verb, styles[slot] = _SQUARES[leads_to.result]
        lines.append(f"{symbol} **{slot + 1}**: {verb} in {count(leads_to.moves, 'move')}")
    moves = count(best_outcome(board).moves, "move")
    answer = f"**{X if value == 1 else O} can force a win** in {moves}"
    play = button("Play from here", button_ids.position(board, None))
    return message(
        f"{mark} to move: {answer if value else '**a draw** with best play'}\n{verdict}",
        *board_rows(board, slot_id, playable=True, styles=styles),
        "\n".join([*lines, "-# Press a square to analyse the position after it."]),
        row(play),
    )


def _advice(suggestion: Hint) -> str:
    reason = _REASONS[suggestion.reason].format(moves=suggestion.outcome.moves)
    return f"**{suggestion.slot + 1}**: {reason}"


def _mistake(move: ReviewedMove, better: Hint) -> str:
    lost = "win" if move.before == VALUE[to_move(move.board)] else "draw"
    squares = [square_label(move.board, slot) for slot in range(9)]
    diagram = "\n".join(" ".join(squares[first : first + 3]) for first in (0, 3, 6))
    return f"⚠️ **That threw away the {lost}.** Instead play {_advice(better)}.\n```\n{diagram}\n```"
