"""The solvers, against a plain search. `make bench ARGS=variants` takes the same proofs further."""

import random
from collections import Counter

import pytest

from engine.variants import CLASSIC, FIVE, VANISHING, five, five_solver
from engine.variants.coach import DRAW, LOSS, WIN, best_verdict, judge
from engine.variants.verdicts import best_slots, wins_within
from tests.engine import variant_referee as referee


@pytest.fixture(scope="module")
def tables():
    return dict(referee.vanishing_tables())


def assert_agrees_on_every_move(variant, board):
    expected = referee.board_verdicts(board)
    best = referee.best(expected.values())
    assert best_verdict(variant, board) == best, board
    assert {slot: judge(variant, board, slot) for slot in expected} == expected, board
    assert set(best_slots(variant, board, expected)) == {s for s in expected if expected[s] == best}
    return best


def test_classic_agrees_with_plain_search():
    boards = {CLASSIC.start}
    for turns in range(9):
        for board in random.Random(turns).sample(sorted(boards), min(len(boards), 2 * turns**2)):
            assert_agrees_on_every_move(CLASSIC, board)
        boards = {CLASSIC.play(b, slot) for b in boards for slot in CLASSIC.free_slots(b)}
        boards = {board for board in boards if CLASSIC.result(board) == "-"}


def test_5x5_agrees_with_plain_search_on_thousands_of_late_positions():
    chance = random.Random(1)
    seen = Counter(
        assert_agrees_on_every_move(FIVE, referee.quiet_board(chance, marks))
        for marks, count in {21: 500, 20: 800, 19: 500, 18: 150, 17: 50, 16: 15, 15: 5}.items()
        for _ in range(count)
    )
    assert set(seen) >= {(DRAW, 0), (WIN, 2), (WIN, 3), (LOSS, 1), (LOSS, 2)}


def test_5x5_early_verdicts_follow_from_those_one_move_later():
    # Plain search cannot reach this far, but a false shortcut would break minimax's own equation.
    chance = random.Random(2)
    for marks in [7, 8, 9, 10, 11, 12] * 8:
        board = referee.quiet_board(chance, marks)
        verdicts = [judge(FIVE, board, slot) for slot in FIVE.free_slots(board)]
        assert best_verdict(FIVE, board) == referee.best(verdicts), board


def test_5x5_is_a_draw():
    assert best_verdict(FIVE, FIVE.start) == (DRAW, 0)


@pytest.mark.parametrize(("square", "count"), [(7, 1), (8, 4), (13, 4)])
def test_5x5_openings_leave_few_replies_that_do_not_lose(square, count):
    opened = FIVE.play(FIVE.start, square - 1)
    replies = [FIVE.play(opened, slot) for slot in FIVE.free_slots(opened)]
    assert sum(not wins_within(FIVE, reply, "X", 13) for reply in replies) == count


def test_5x5_answers_the_same_from_a_cache_that_keeps_filling(monkeypatch):
    boards = [referee.quiet_board(random.Random(seed), 8) for seed in range(10)]
    expected = [best_verdict(FIVE, board) for board in boards]
    five._solve.cache_clear()
    five_solver._answers.clear()
    monkeypatch.setattr(five_solver, "MOST_ANSWERS", 20)
    assert [best_verdict(FIVE, board) for board in boards] == expected
    assert len(five_solver._answers) <= 20


def test_vanishing_agrees_with_plain_search_on_every_arrangement_of_marks(tables):
    for turns in range(7):
        for marks, expected in tables[turns].items():
            position = referee.vanishing_position(turns, *marks)
            assert best_verdict(VANISHING, position) == expected, position


def test_vanishing_agrees_with_plain_search_up_to_the_move_limit(tables):
    chance, arrangements = random.Random(3), list(tables[59])
    for turns in range(7, 60):
        for marks in chance.sample(arrangements, 100):
            position = referee.vanishing_position(turns, *marks)
            assert best_verdict(VANISHING, position) == tables[turns][marks], position
            for slot in best_slots(VANISHING, position, VANISHING.free_slots(position)):
                assert judge(VANISHING, position, slot) == tables[turns][marks], position


def test_the_move_limit_cuts_short_exactly_the_wins_that_do_not_fit(tables):
    one_of_each_verdict = {verdict: marks for marks, verdict in tables[6].items()}
    for marks in one_of_each_verdict.values():
        for turns in range(40, 60):
            position = referee.vanishing_position(turns, *marks)
            assert best_verdict(VANISHING, position) == tables[turns][marks], position


def test_no_forced_win_in_vanishing_is_longer_than_the_solver_looks(tables):
    longest = max(moves for table in tables.values() for _, moves in table.values())
    assert longest == VANISHING.longest_win


def test_x_wins_vanishing_in_seven_but_only_from_an_edge():
    verdicts = [judge(VANISHING, VANISHING.start, slot) for slot in range(9)]
    assert verdicts == [(WIN, 7) if slot % 2 else (DRAW, 0) for slot in range(9)]
