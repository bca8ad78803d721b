"""The variants' solvers: their speed and memory, and the proofs that are too slow for a test."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.report import best_times, report
from engine.tictactoe.board import UNFINISHED, O, X
from engine.tictactoe.players import Level
from engine.variants import FIVE, VANISHING, VARIANTS, Variant, five, five_solver, vanishing_solver
from engine.variants.coach import best_verdict, hint, review
from engine.variants.players import choose_move
from engine.variants.puzzles import make_puzzle
from engine.variants.verdicts import wins_within
from tests.engine import variant_referee as referee

# How many of O's replies do not lose, after X opens on each kind of square (counted from 1).
SAFE_REPLIES = {1: 24, 2: 13, 3: 17, 7: 1, 8: 4, 13: 4}


def run() -> None:
    """Print the variants' figures."""
    random.seed(0)
    seconds = min(_cold_time(partial(best_verdict, FIVE, FIVE.start)) for _ in range(3))
    report("5x5: the empty board, cold", f"{seconds:.2f} s", "under 1.5 s", seconds < 1.5)
    _beside_open_spiel()
    # A process of its own, so that the memory is the solver's and not the other benchmarks'.
    code = "from benchmarks.variants import play_200_games; play_200_games()"
    subprocess.run([sys.executable, "-c", code], check=True)
    _fifty_openings()
    for variant in (FIVE, VANISHING):
        _slowest_jobs(variant)
    for variant in VARIANTS.values():
        _levels(variant)
    _prove_five()
    _prove_vanishing()


def play_200_games() -> None:
    """Time each move of `unbeatable` on 5×5, as X and as O against every level, from cold."""
    random.seed(0)
    times, losses = [], 0
    for number in range(200):
        mark, opponent = (X, O)[number % 2], list(Level)[number // 2 % len(Level)]
        position = FIVE.start
        while FIVE.result(position) == UNFINISHED:
            is_timed = FIVE.to_move(position) == mark
            began = process_time()
            slot = choose_move(FIVE, Level.UNBEATABLE if is_timed else opponent, position)
            if is_timed:
                times.append(process_time() - began)
            position = FIVE.play(position, slot)
        losses += FIVE.result(position) in {X, O} - {mark}
    usual, slowest = median(times) * 1000, max(times)
    report("5x5, 200 games: lost by unbeatable", str(losses), "none", not losses)
    report("5x5, 200 games: median reply", f"{usual:.1f} ms", "under 25 ms", usual < 25)
    report("5x5, 200 games: slowest reply", f"{slowest:.2f} s", "under 2 s", slowest < 2)

    while len(five_solver._answers) < five_solver.MOST_ANSWERS * 0.95:
        best_verdict(FIVE, referee.quiet_board(random.Random(random.random()), 4))
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    report("5x5: the whole process, its cache full", f"{peak:.0f} MB", "under 100 MB", peak < 100)


def _cold_time(job: Callable[[], object]) -> float:
    five._solve.cache_clear()
    five_solver._answers.clear()
    vanishing_solver.defender_loses.cache_clear()
    return best_times(job, rounds=1)[0]


def _game(variant: Variant, x: Level, o: Level) -> Iterator[tuple[int, str]]:
    """Yield each move, with the position after it."""
    position = variant.start
    while variant.result(position) == UNFINISHED:
        slot = choose_move(variant, x if variant.to_move(position) == X else o, position)
        position = variant.play(position, slot)
        yield slot, position


def _beside_open_spiel() -> None:
    work = "5x5: 20 positions of 15 marks, cold / open_spiel"
    try:
        import pyspiel
        from open_spiel.python.algorithms.minimax import alpha_beta_search
    except ImportError:
        report(work, 'left out: pip install ".[peers]"')
        return
    game = pyspiel.load_game("mnk", {"m": 5, "n": 5, "k": 4})
    chance = random.Random(0)
    boards = [referee.quiet_board(chance, 15) for _ in range(20)]
    states = [game.new_initial_state() for _ in boards]
    for board, state in zip(boards, states, strict=True):
        slots = {mark: [slot for slot in range(25) if board[slot] == mark] for mark in (X, O)}
        for turn in range(15):
            state.apply_action(slots[(X, O)[turn % 2]].pop())

    def values() -> list[int]:
        """Find what it finds: who wins, and not how soon. O is to move."""
        wins = partial(FIVE.can_force_win, moves=FIVE.longest_win)
        return [1 if wins(board, O) else -wins(board, X) for board in boards]

    began = process_time()
    theirs = [alpha_beta_search(game, state)[0] for state in states]
    their_time = process_time() - began
    our_time = min(_cold_time(values) for _ in range(5))
    figure = f"{their_time / our_time:,.0f}x the speed ({our_time * 1000:.1f} ms)"
    report(work, figure, "at least 500x", their_time / our_time >= 500 and values() == theirs)


def _fifty_openings() -> None:
    opened = [FIVE.play(FIVE.start, number % 25) for number in range(50)]
    seconds = _cold_time(lambda: [choose_move(FIVE, Level.UNBEATABLE, board) for board in opened])
    report("5x5: the first reply in fifty games, cold", f"{seconds:.1f} s in all")


def _slowest_jobs(variant: Variant) -> None:
    """Random play is the worst case: it leaves the board open, and the wins long."""
    games = [list(_game(variant, Level.EASY, Level.EASY)) for _ in range(20)]
    jobs = {
        "review of 20 random games": [
            partial(review, variant, variant.start, [slot for slot, _ in game]) for game in games
        ],
        "hint early in those games": [
            partial(hint, variant, position) for game in games for _, position in game[1:4]
        ],
        "puzzle of 5 moves, of 50": [partial(make_puzzle, variant, 5, seed) for seed in range(50)],
    }
    for work, calls in jobs.items():
        times = [_cold_time(call) for call in calls]
        figure = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
        report(f"{variant.name}: {work}, cold", figure, "under 15 s", max(times) < 15)


def _levels(variant: Variant) -> None:
    for weaker, stronger in pairwise(Level):
        won = lost = 0
        for x, o, mark in [(stronger, weaker, X), (weaker, stronger, O)] * 100:
            *_, (_, end) = _game(variant, x, o)
            won += variant.result(end) == mark
            lost += variant.result(end) in {X, O} - {mark}
        work = f"{variant.name}: {stronger} against {weaker}, 200 games"
        report(work, f"won {won}, lost {lost}", "wins more", won > lost)


def _prove_five() -> None:
    counts = {}
    for square in SAFE_REPLIES:
        opened = FIVE.play(FIVE.start, square - 1)
        replies = [FIVE.play(opened, slot) for slot in FIVE.free_slots(opened)]
        counts[square] = sum(not wins_within(FIVE, p, X, FIVE.longest_win) for p in replies)
    figure = ", ".join(map(str, counts.values()))
    report("5x5: safe replies to 1, 2, 3, 7, 8, 13", figure, "as recorded", counts == SAFE_REPLIES)

    chance = random.Random(0)
    sizes = {18: 2000, 17: 700, 16: 200, 15: 70, 14: 30}
    boards = [referee.quiet_board(chance, marks) for marks, n in sizes.items() for _ in range(n)]
    agreed = [
        best_verdict(FIVE, board) == referee.best(referee.board_verdicts(board).values())
        for board in boards
    ]
    _report_agreement("5x5: positions of 14 to 18 marks / plain search", agreed)


def _prove_vanishing() -> None:
    agreed = [
        best_verdict(VANISHING, referee.vanishing_position(turns, *marks)) == verdict
        for turns, table in referee.vanishing_tables()
        if not 8 <= turns < 40  # far from the limit, these ask what turns 6 and 7 ask
        for marks, verdict in table.items()
    ]
    _report_agreement("vanishing: every position / plain search", agreed)


def _report_agreement(work: str, agreed: list[bool]) -> None:
    report(work, f"{sum(agreed):,} of {len(agreed):,} agree", "all", all(agreed))
