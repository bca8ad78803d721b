"""The work of /analyze that depends on what was typed."""

from bot.games.analysis import Analysis, analyse
from bot.parsing.board import parse_board


def analysis_job(typed: str) -> Analysis:
    """Read a board, and solve it."""
    return analyse(parse_board(typed))
