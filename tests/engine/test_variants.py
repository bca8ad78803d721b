"""The rules, the players and the puzzles."""

import doctest
import pickle
import random
import re
import subprocess
import sys
from itertools import pairwise, product
from pathlib import Path

import pytest

from engine.tictactoe import players as classic_players
from engine.tictactoe.players import Level
from engine.variants import CLASSIC, FIVE, VANISHING, VARIANTS
from engine.variants.coach import WIN, best_verdict, hint, judge, review
from engine.variants.players import choose_move
from engine.variants.puzzles import make_puzzle
from tests.engine import variant_referee as referee

ROOT = Path(__file__).parents[2]
every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
PUZZLE_KINDS = [(name, moves) for name, v in VARIANTS.items() for moves in v.puzzle_lengths]


def game(variant, x, o, position=None):
    positions = [position or variant.start]
    while variant.result(positions[-1]) == "-":
        level = x if variant.to_move(positions[-1]) == "X" else o
        positions.append(variant.play(positions[-1], choose_move(variant, level, positions[-1])))
    return positions


def in_new_process(code):
    return subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True)


@every_variant
def test_the_lines_are_those_of_the_board(variant):
    assert set(map(frozenset, variant.lines)) == set(referee.LINES[variant.width**2])


@every_variant
def test_every_position_of_a_game_is_valid_and_fits_a_button_id(variant):
    random.seed(1)
    for _ in range(50):
        for position in game(variant, Level.EASY, Level.MEDIUM):
            assert variant.is_position(position)
            assert re.fullmatch("[A-Za-z0-9/-]{1,40}", position)
            assert len(variant.board(position)) == variant.width**2


def test_classic_accepts_exactly_the_5478_boards_that_a_game_can_reach():
    assert sum(CLASSIC.is_position("".join(marks)) for marks in product("XO-", repeat=9)) == 5478


@pytest.mark.parametrize(
    ("variant", "text"),
    [
        (FIVE, ""),
        (FIVE, "-" * 9),
        (FIVE, "-" * 12 + "x" + "-" * 12),
        (FIVE, "O" + "-" * 24),
        (FIVE, "XXXX-OOOO-" + "-" * 15),  # O moved after X had won
        (FIVE, "XXXX-OOO--XXXX-OOO--O----"),  # two lines that no one move completes
        (VANISHING, "-" * 9),
        (VANISHING, "//0\n"),
        (VANISHING, "//00"),
        (VANISHING, "4/4/2"),
        (VANISHING, "9//1"),
        (VANISHING, "40/1/2"),
        (VANISHING, "013/245/61"),
        (VANISHING, "012/348/6"),  # O moved after X had won
    ],
)
def test_an_impossible_position_is_refused(variant, text):
    assert not variant.is_position(text)


def test_five_in_a_row_is_two_winning_lines():
    won = FIVE.play("XX-XXOO-OO" + "-" * 15, 2)
    assert FIVE.result(won) == "X"
    assert FIVE.winning_lines(won) == [(0, 1, 2, 3), (1, 2, 3, 4)]


def test_a_fourth_mark_removes_the_oldest_which_holds_its_square_until_then():
    position = "015/348/6"
    assert VANISHING.next_to_vanish(position) == (0, 3)
    assert VANISHING.free_slots(position) == [2, 6, 7]
    after = VANISHING.play(position, 2)
    assert VANISHING.board(after) == "-XXOOX--O"
    assert VANISHING.result(after) == "-"  # the top row lost its first mark


def test_only_a_player_with_three_marks_has_one_about_to_vanish():
    assert VANISHING.next_to_vanish("015/34/5") == (0,)


def test_vanishing_is_drawn_after_thirty_moves_each_unless_the_last_one_wins():
    assert VANISHING.moves_left(VANISHING.start) == 30
    assert VANISHING.moves_left("015/834/59") == 1
    assert VANISHING.result(VANISHING.play("016/834/59", 2)) == "D"
    assert VANISHING.result(VANISHING.play("016/834/59", 5)) == "O"


@every_variant
def test_a_variant_and_its_results_cross_to_another_process(variant):
    puzzle = make_puzzle(variant, 2, 0)
    results = hint(variant, puzzle), review(variant, puzzle, variant.free_slots(puzzle)[:1])
    assert pickle.loads(pickle.dumps(variant)) is variant
    assert pickle.loads(pickle.dumps(results)) == results


def test_importing_the_variants_solves_nothing():
    code = """
from engine.variants import coach, five_solver, players, puzzles, vanishing_solver
print(len(five_solver._answers), vanishing_solver.defender_loses.cache_info().currsize)
"""
    assert in_new_process(code) == "0 0\n"


@pytest.mark.parametrize("level", Level)
def test_classic_plays_exactly_as_the_lesson_does(level):
    random.seed(2)
    boards = [board for _ in range(20) for board in game(CLASSIC, Level.EASY, Level.EASY)[:-1]]
    random.seed(3)
    expected = [classic_players.choose_move(level, board) for board in boards]
    random.seed(3)
    assert [choose_move(CLASSIC, level, board) for board in boards] == expected


@every_variant
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
def test_each_level_beats_the_one_before(variant, weaker, stronger):
    random.seed(4)
    wins = losses = 0
    for _ in range(12 if variant is FIVE else 150):
        as_x = variant.result(game(variant, stronger, weaker)[-1])
        as_o = variant.result(game(variant, weaker, stronger)[-1])
        wins += (as_x == "X") + (as_o == "O")
        losses += (as_x == "O") + (as_o == "X")
    assert wins - losses > 2 * (wins + losses) ** 0.5  # more than luck would give


@pytest.mark.parametrize("opponent", [Level.MEDIUM, Level.HARD])
def test_unbeatable_never_loses_on_5x5(opponent):
    random.seed(5)
    for _ in range(15):
        assert FIVE.result(game(FIVE, Level.UNBEATABLE, opponent)[-1]) != "O"
        assert FIVE.result(game(FIVE, opponent, Level.UNBEATABLE)[-1]) != "X"


def test_perfect_play_wins_vanishing_for_x_on_the_seventh_move():
    random.seed(6)
    games = [game(VANISHING, Level.UNBEATABLE, Level.UNBEATABLE) for _ in range(20)]
    assert {len(positions) - 1 for positions in games} == {13}
    assert {positions[1] for positions in games} == {"1//1", "3//1", "5//1", "7//1"}


def test_a_lost_player_still_blocks_one_half_of_a_fork():
    board = "-XXX-" + "-" * 5 + "-OO--" + "-" * 10
    assert choose_move(FIVE, Level.UNBEATABLE, board) in (0, 4)


def test_of_drawing_moves_unbeatable_prefers_one_that_threatens():
    board = "XX--O" + "--O--" + "-----" + "-----" + "-----"
    assert best_verdict(FIVE, board).result == 0
    assert FIVE.threats(FIVE.play(board, choose_move(FIVE, Level.UNBEATABLE, board)), "X")


@pytest.mark.parametrize(("name", "moves"), PUZZLE_KINDS)
def test_puzzles_are_as_long_as_they_claim_with_few_solutions_and_no_block(name, moves):
    variant = VARIANTS[name]
    puzzles = {make_puzzle(variant, moves, seed) for seed in range(12)}
    assert len(puzzles) >= 7
    for puzzle in puzzles:
        verdicts = [judge(variant, puzzle, slot) for slot in variant.free_slots(puzzle)]
        assert variant.is_position(puzzle)
        assert variant.to_move(puzzle) == "X"
        assert referee.best(verdicts) == (WIN, moves)
        assert verdicts.count((WIN, moves)) <= 2
        assert not variant.threats(puzzle, "O")
        played = game(variant, Level.UNBEATABLE, Level.UNBEATABLE, puzzle)
        assert variant.result(played[-1]) == "X"
        assert len(played) == 2 * moves


def test_a_seed_gives_the_same_puzzle_in_a_cold_process():
    code = f"""
from engine.variants import VARIANTS
from engine.variants.puzzles import make_puzzle
print(*[make_puzzle(VARIANTS[name], moves, 739_000) for name, moves in {PUZZLE_KINDS}])
"""
    here = [make_puzzle(VARIANTS[name], moves, 739_000) for name, moves in PUZZLE_KINDS]
    assert in_new_process(code).split() == here


def test_a_length_that_has_no_puzzles_is_refused():
    with pytest.raises(ValueError, match="not 4"):
        make_puzzle(CLASSIC, 4, 0)


def test_the_students_examples_are_true():
    page = ROOT / "docs" / "variants.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
