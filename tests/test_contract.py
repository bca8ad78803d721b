"""The layers point one way, and the commands of every release are still there."""

import ast
import re
import subprocess
import sys
from pathlib import Path

from bot.lessons.catalogue import LESSONS

ROOT = Path(__file__).parents[1]
# Each part may import only from the lines below its own. So no two can import each other.
LAYERS = [
    ["bot.__main__"],
    ["bot.demo", "bot.terminal"],
    ["bot.hosting"],
    ["bot.app", "bot.settings"],
    ["bot.cogs", "bot.error_handler", "bot.registration", "bot.partial_payloads"],
    ["bot.services", "bot.jobs", "bot.replies", "bot.forms"],
    ["bot.lanes", "bot.lessons", "bot.programs", "bot.channels", "bot.alarm"],
    ["bot.views", "bot.worker", "bot.shared_work"],
    ["bot.button_ids", "bot.checking"],
    ["bot.games", "bot.sandbox"],
    ["bot.games.storage"],
    ["bot.games.game", "bot.parsing"],
    ["bot.python_text"],
    ["bot.text"],
    ["bot.languages"],
    ["bot.errors", "bot.__init__", "bot.__version__"],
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


def place(name):
    """Find the part that a name is in, and its line. A part that is not listed fails the test."""
    lines = {part: line for line, parts in enumerate(LAYERS) for part in parts}
    part = max((part for part in lines if f"{name}.".startswith(f"{part}.")), key=len)
    return part, lines[part]


def test_every_import_between_parts_points_down():
    ours = [pair for pair in imports("bot", "engine") if pair[1].startswith(("bot.", "engine."))]
    between = {(place(module), place(name)) for module, name in ours}
    assert len(between) > 50
    assert [(a, b) for a, b in between if a != b and a[1] >= b[1]] == []


def test_no_part_of_the_general_trace_names_a_function():
    for name in "pages", "lesson", "scenes", "repeats", "their_code":
        tree = ast.parse((ROOT / "bot" / "lessons" / f"{name}.py").read_text(encoding="utf-8"))
        texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        assert not texts & {lesson.name for lesson in LESSONS}


def test_parsers_games_and_jobs_know_nothing_of_discord():
    below = imports(
        "bot/parsing", "bot/games", "bot/jobs", "bot/lessons", "bot/checking", "bot/terminal"
    )
    assert [pair for pair in below if pair[1].partition(".")[0] == "discord"] == []


def test_the_bot_never_imports_the_guest_and_the_guest_nothing_of_the_bots():
    assert [pair for pair in imports("bot") if pair[1].startswith("bot.sandbox.guest")] == []
    assert [p for p in imports("bot/sandbox/guest") if p[1].startswith(("bot.", "engine"))] == []


def test_only_the_bot_reads_the_wall_clock():
    reading = re.compile(r"utcnow|datetime\.now|\.today\(|time\.time\(|created_at")
    sources = [path for path in (ROOT / "bot").rglob("*.py") if "guest" not in path.parts]
    assert [p.name for p in sources if reading.search(p.read_text(encoding="utf-8"))] == ["app.py"]


def test_the_bots_own_process_loads_nothing_that_only_a_worker_needs():
    code = "import sys, bot.hosting.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert "discord" in loaded
    assert not {"bs4", "babel", "PIL", "python_calamine", "wasmtime", "psycopg"} & set(loaded)


def test_views_solve_nothing():
    solving = {module for module, name in imports("bot/views") if name.split(".")[-1] in SOLVERS}
    assert solving == set()


LEVELS = ["easy", "medium", "hard", "unbeatable"]
VARIANTS, SIDES = ["classic", "5x5", "vanishing"], ["X", "O"]
COMMANDS = {
    "tictactoe": {
        "opponent": [], "difficulty": LEVELS, "play_as": SIDES, "variant": VARIANTS,
        "marks": ["pets", "elements", "sky", "fruit"],
    },
    "challenge": {"variant": VARIANTS, "play_as": SIDES},
    "puzzle": {"moves": [2, 3, 4, 5], "variant": VARIANTS, "private": []},
    "analyze": {"board!": [], "private": []},
    "simulate": {"games": [], "x": LEVELS, "o": LEVELS, "private": []},
    "stats": {"player": [], "private": []},
    "collatz": {"n!": [], "private": []},
    "min": {"numbers!": [], "private": []},
    "minfile": {"file!": [], "column": [], "sheet": [], "range": [], "private": []},
    "trace": {"call!": [], "private": []},
    **{name: {} for name in ("daily", "leaderboard", "forget", "help", "race")},
}  # fmt: skip


async def test_every_released_command_keeps_its_options_and_choices(chat):
    bot = chat.env.bot
    for name, released in COMMANDS.items():
        options = {
            o.display_name + "!" * o.required: o for o in bot.tree.get_command(name).parameters
        }
        assert {key for key in options if "!" in key} <= set(released) <= set(options)
        for key, choices in released.items():
            assert set(choices) <= {choice.value for choice in options[key].choices}
