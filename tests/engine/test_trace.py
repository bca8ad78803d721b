"""Records, held to the calls that the functions make when a different tool watches them."""

import doctest
import sys
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import collatz_sequence, minimum, textbook, trace
from engine.tictactoe import minimax
from tests import referee

LISTS = st.lists(st.integers(-99, 99), min_size=1, max_size=30)
BOARDS = st.sampled_from(sorted(board for board in referee.SCORE if board.count("-") <= 5))


def events(module, name, run):
    """List what really happens, by putting a wrapper in the function's place."""
    function, log, stack = getattr(module, name), [], []

    def wrapper(*arguments):
        stack.append(arguments)
        log.append((list(stack), "begins"))
        result = function(*arguments)
        log.append((list(stack), result))
        stack.pop()
        return result

    with patch.object(module, name, wrapper):
        run()
    return log


def steps(first):
    found = [trace.step_at(first, number) for number in range(1, trace.last_step(first) + 1)]
    return [
        ([call.arguments for call in s.stack], "begins" if s.is_beginning else s.stack[-1].result)
        for s in found
    ]


def assert_matches(first, log):
    assert steps(first) == log
    assert first.size == len(log) // 2
    assert first.height == max(len(stack) for stack, _event in log)
    depths = [len(stack) for stack, event in log if event == "begins"]
    assert [call.depth for call in first.walk()] == depths


@given(LISTS)
def test_the_textbook_find_min(numbers):
    first = trace.record(textbook.find_min, numbers)
    assert first.result == min(numbers)
    assert_matches(first, events(textbook, "find_min", lambda: textbook.find_min(numbers)))
    assert [call.arguments for call in first.walk() if call.is_base_case] == [(numbers[-1:],)]


@given(st.integers(1, 26))
def test_the_textbook_collatz(n):
    first = trace.record(textbook.collatz, n)
    assert first.result == engine.collatz(n)
    assert_matches(first, events(textbook, "collatz", lambda: textbook.collatz(n)))


@given(BOARDS)
def test_the_textbook_force_win(board):
    first = trace.record_search(textbook.force_win, board, cache=False)
    assert first.result == engine.force_win(board)
    assert_matches(first, events(textbook, "force_win", lambda: textbook.force_win(board)))
    for call in first.walk():
        assert call.is_base_case == (referee.result(call.arguments[0]) != "-")


def test_the_textbook_force_win_takes_a_list_and_leaves_it_alone():
    board = list("XOXOO--X-")
    assert textbook.force_win(board) == 0
    assert board == list("XOXOO--X-")


def test_the_empty_board_makes_as_many_calls_as_its_shared_record_says():
    plain, count = textbook.force_win, 0

    def counted(board):
        nonlocal count
        count += 1
        return plain(board)

    with patch.object(textbook, "force_win", counted):
        counted("-" * 9)
    assert count == 549_946
    assert trace.record_search(textbook.force_win, "-" * 9, cache=False).size == count


@pytest.mark.parametrize("board", ["-" * 9, "X---O----", "XOXOO--X-"])
@pytest.mark.parametrize(("module", "name"), [(textbook, "force_win"), (minimax, "minimax")])
def test_a_cached_record_has_the_hits_and_misses_of_a_real_cache(module, name, board):
    function = getattr(module, name)
    fresh = cache(getattr(function, "__wrapped__", function))
    with patch.object(module, name, fresh):
        fresh(board)
    calls = list(trace.record_search(function, board, cache=True).walk())
    assert sum(call.is_remembered for call in calls) == fresh.cache_info().hits
    assert sum(not call.is_remembered for call in calls) == fresh.cache_info().misses


@given(LISTS)
def test_the_engines_find_min(numbers):
    log = events(minimum, "_smallest_between", lambda: engine.find_min(numbers))
    assert_matches(trace.record_halving(numbers), log)


@pytest.mark.parametrize("n", [1, 5, 27, 9780657630])
def test_the_engines_collatz(n):
    log = events(collatz_sequence, "_extend", lambda: engine.collatz(n))
    first = trace.record_tree_of_steps(n)
    assert first.size == len(log) // 2
    assert first.height == max(len(stack) for stack, _event in log)
    terms = [call.arguments[1] for call in first.walk()]
    assert terms[: terms.index(1) + 1] == engine.collatz(n)


def test_an_overflow_is_pythons_own_and_ends_the_steps():
    with pytest.raises(RecursionError):
        textbook.collatz(9780657630)
    first = trace.record(textbook.collatz, 9780657630)
    assert sys.getrecursionlimit() - 100 < first.height < sys.getrecursionlimit()
    assert not any(call.has_returned or call.is_base_case for call in first.walk())
    end = trace.step_at(first, trace.last_step(first))
    assert len(end.stack) == first.size
    assert not end.is_beginning
    assert sys.getprofile() is None


def test_watching_does_not_use_up_the_stack():
    assert trace.record(textbook.find_min, list(range(900))).has_returned


def test_the_modules_example_is_true():
    assert doctest.testmod(trace) == (0, 3)
