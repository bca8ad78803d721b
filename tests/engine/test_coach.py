import pytest

from engine.tictactoe.coach import Reason, hint, puzzles, review
from engine.tictactoe.minimax import outcome
from tests import referee
from tests.referee import after, threats


def test_every_hint_is_a_best_move_and_its_reason_is_true():
    reasons_given = set()
    for board in referee.UNFINISHED:
        slot, reason, _ = hint(board)
        me = referee.mover(board)
        them, mine = referee.other(me), referee.value(board) * (1 if me == "X" else -1)
        played = after(board, slot)
        is_true = {
            Reason.WINS: referee.result(played) == me,
            Reason.BLOCKS: slot in threats(board, them) and not threats(played, them),
            Reason.FORKS: len(threats(played, me)) > 1 and not threats(played, them),
            Reason.STOPS_FORK: len(threats(after(board, slot, them), them)) > 1 and mine == 0,
            Reason.FORCES_WIN: mine == 1,
            Reason.HOLDS_DRAW: mine == 0,
            Reason.LASTS_LONGEST: mine == -1,
        }
        assert slot in referee.best_moves(board)
        assert is_true[reason], (board, reason)
        reasons_given.add(reason)
    assert reasons_given == set(Reason)


def test_every_move_has_the_outcome_and_length_that_the_referee_finds():
    for board in referee.UNFINISHED:
        for slot in referee.free(board):
            found, played = outcome(board, slot), after(board, slot)
            assert found.result == referee.value(played) * (
                1 if referee.mover(board) == "X" else -1
            )
            if found.result:
                assert found.moves == referee.moves_to_win(played) + (found.result == 1)


def test_a_review_blames_exactly_the_moves_that_change_the_value():
    for board in referee.UNFINISHED:
        for slot in referee.free(board):
            (move,) = review([slot], board)
            values = referee.value(board), referee.value(after(board, slot))
            assert (move.before, move.after) == values
            assert (move.better is not None) == (values[0] != values[1])
            if move.better:
                assert move.better.slot in referee.best_moves(board)


def test_a_review_follows_a_whole_game():
    moves = review([4, 1, 7, 0, 8, 2])
    assert [move.after for move in moves] == [0, 1, 0, 0, -1, -1]
    assert [move.slot for move in moves if move.better] == [1, 7, 8]


@pytest.mark.parametrize(("moves", "count"), [(2, 260), (3, 72)])
def test_the_puzzles_are_all_the_forced_wins_of_that_length(moves, count):
    expected = [
        board
        for board in referee.UNFINISHED
        if referee.mover(board) == "X"
        and referee.value(board) == 1
        and referee.moves_to_win(board) == moves
    ]
    assert list(puzzles(moves)) == expected
    assert len(expected) == count
