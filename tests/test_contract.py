"""The layers point one way, and what a release offered is still there."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
# A module may import from its own line, and from those below it.
LAYERS = [
    ["bot.__main__"],
    ["bot.demo"],
    ["bot.hosting.serve", "bot.hosting.gateway", "bot.hosting.health"],
    ["bot.app"],
    ["bot.hosting", "bot.registration", "bot.settings", "bot.error_handler"],
    ["bot.cogs"],
    ["bot.jobs", "bot.lanes", "bot.worker", "bot.replies"],
    ["bot.views", "bot.button_ids"],
    ["bot.games"],
    ["bot.parsing"],
    ["bot.text"],
    ["bot.languages", "bot.errors", "bot"],
    ["engine"],
]
SOLVERS = {
    "force_win", "minimax", "outcome", "best_outcome", "choose_move", "hint", "review", "judge",
    "best_verdict", "make_puzzle", "analyse", "think", "with_goal",
}  # fmt: skip


def imports(*folders):
    """Yield each module with each dotted name that it imports, wherever in the file."""
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                source = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((module, source + alias.name) for alias in node.names)


def layer(name):
    fits = [
        (len(p), n) for n, line in enumerate(LAYERS) for p in line if f"{name}.".startswith(f"{p}.")
    ]
    return max(fits)[1] if fits else len(LAYERS)


def test_no_module_imports_from_a_layer_above_it():
    assert [pair for pair in imports("bot", "engine") if layer(pair[1]) < layer(pair[0])] == []


def test_parsers_games_and_jobs_know_nothing_of_discord():
    below = imports("bot/parsing", "bot/games", "bot/jobs")
    assert [pair for pair in below if pair[1].partition(".")[0] == "discord"] == []


def test_views_solve_nothing():
    solving = {module for module, name in imports("bot/views") if name.split(".")[-1] in SOLVERS}
    assert solving == set()


LEVELS = ["easy", "medium", "hard", "unbeatable"]
COMMANDS = {
    "tictactoe": {"opponent": [], "difficulty": LEVELS, "play_as": ["X", "O"]},
    "puzzle": {"moves": [2, 3]},
    "analyze": {"board!": [], "private": []},
    "simulate": {"games": [], "x": LEVELS, "o": LEVELS},
    "stats": {"player": []},
    "collatz": {"n!": [], "private": []},
    "min": {"numbers!": [], "private": []},
    "minfile": {"file!": [], "private": []},
    "forget": {},
    "help": {},
}


async def test_every_released_command_keeps_its_options_and_choices(chat):
    bot = chat.env.bot
    for name, released in COMMANDS.items():
        options = {o.name + "!" * o.required: o for o in bot.tree.get_command(name).parameters}
        assert {key for key in options if "!" in key} <= set(released) <= set(options)
        for key, choices in released.items():
            assert set(choices) <= {choice.value for choice in options[key].choices}
