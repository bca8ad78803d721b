"""The answer of /simulate."""

from collections import Counter
from fractions import Fraction

from bot.text import count
from bot.views.answer import Answer
from engine.tictactoe.board import DRAW, O, X
from engine.tictactoe.players import Level

_LABELS = {X: "X wins", O: "O wins", DRAW: "Draws"}


def simulation_answer(
    x: Level, o: Level, results: Counter[str], odds: dict[str, Fraction]
) -> Answer:
    """Set what happened beside what the odds say."""
    games = results.total()
    lines = [
        f"{count(games, 'game')}: X won **{results[X]:,}**, O won **{results[O]:,}**, "
        f"drawn **{results[DRAW]:,}**",
        f"X was {x}, and O was {o}.",
    ]
    for result, label in _LABELS.items():
        chance = odds[result]
        fraction = f" ({chance})" if 1 < chance.denominator < 10**6 else ""
        lines.append(
            f"- {label}: {results[result]:,} ({results[result] / games:.1%}), "
            f"exact odds {_percent(chance)}{fraction}"
        )
    return Answer("\n".join(lines))


def _percent(chance: Fraction) -> str:
    """Keep "never" apart from "hardly ever"."""
    if chance.denominator == 1:
        return f"{float(chance):.0%}"
    return f"{float(chance):.{1 if 0.001 < chance < 0.999 else 3}%}"
