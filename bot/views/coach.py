"""For programs: solve and draw in one call. The bot does the two apart, and never imports this."""

from discord import ui

from bot.games.analysis import analyse
from bot.games.game import Game
from bot.games.rules import with_goal
from bot.views.analysis import draw_analysis
from bot.views.review import draw_review
from engine.variants.coach import review


def analysis_message(board: str) -> ui.LayoutView:
    """Draw a classic position with each free square coloured by where it leads."""
    return draw_analysis(analyse(board))


def review_message(game: Game) -> ui.LayoutView:
    """Go through a finished game, and explain its mistakes."""
    return draw_review(with_goal(game), review(game.variant, game.start, game.slots))
