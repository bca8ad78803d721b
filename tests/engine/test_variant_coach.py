"""Hints and reviews. Each reason is checked by playing the moves that it speaks of."""

import random

import pytest

from engine.tictactoe.players import Level
from engine.variants import CLASSIC, FIVE, VANISHING
from engine.variants.coach import DRAW, LOSS, WIN, Advice, Reason, best_verdict, hint, judge, review
from engine.variants.players import choose_move


def wins_at_once(variant, position):
    if variant.result(position) != "-":
        return ()
    slots = variant.free_slots(position)
    return tuple(slot for slot in slots if variant.winning_lines(variant.play(position, slot)))


def children(variant, position):
    afters = {slot: variant.play(position, slot) for slot in variant.free_slots(position)}
    return {slot: after for slot, after in afters.items() if variant.result(after) == "-"}


def assert_is_true(variant, position, advice):
    verdict, after = judge(variant, position, advice.slot), variant.play(position, advice.slot)
    others = [p for slot, p in children(variant, position).items() if slot != advice.slot]
    assert verdict == best_verdict(variant, position)
    match advice.reason:
        case Reason.WINS:
            assert variant.winning_lines(after)
        case Reason.BLOCKS:
            assert all(advice.slot in wins_at_once(variant, other) for other in others)
        case Reason.FORKS | Reason.THREATENS:
            assert (len(advice.squares) > 1) == (advice.reason == Reason.FORKS)
            for reply, answered in children(variant, after).items():
                assert set(wins_at_once(variant, answered)) == set(advice.squares) - {reply}
        case Reason.FORCES_WIN:
            assert verdict == (WIN, advice.moves)
        case Reason.LASTS_LONGEST:
            assert verdict == (LOSS, advice.moves)
        case Reason.STOPS_FORK | Reason.STOPS_WIN:
            win = (WIN, 2 if advice.reason == Reason.STOPS_FORK else advice.moves)
            assert verdict.result == DRAW
            assert advice.squares
            for square in advice.squares:
                open_to_it = [other for other in others if square in variant.free_slots(other)]
                assert any(judge(variant, other, square) == win for other in open_to_it)
        case Reason.KEEPS_LINES | Reason.SAFE:
            assert all(best_verdict(variant, other).result == DRAW for other in others)
    if advice.reason == Reason.KEEPS_LINES:
        board, own = variant.board(position), {variant.to_move(position), "-"}
        open_lines = [line for line in variant.lines if {board[slot] for slot in line} <= own]
        counts = {s: sum(s in line for line in open_lines) for s in variant.free_slots(position)}
        assert counts[advice.slot] == advice.moves
        assert advice.moves == max(counts.values())


@pytest.mark.parametrize(
    ("variant", "games", "first_turn", "unseen"),
    [
        (CLASSIC, 100, 0, {Reason.STOPS_WIN}),
        (FIVE, 25, 6, set()),
        # Two marks make only one line, and there is nearly always some move that loses.
        (VANISHING, 40, 0, {Reason.FORKS, Reason.STOPS_FORK, Reason.KEEPS_LINES, Reason.SAFE}),
    ],
    ids=["classic", "5x5", "vanishing"],
)
def test_every_hint_is_a_best_move_with_a_true_reason(variant, games, first_turn, unseen):
    random.seed(1)
    seen = set()
    for _ in range(games):
        position, turn = variant.start, 0
        while variant.result(position) == "-":
            if turn >= first_turn:
                advice = hint(variant, position)
                assert_is_true(variant, position, advice)
                seen.add(advice.reason)
            level = Level.EASY if turn < max(first_turn, 2) else Level.HARD
            position = variant.play(position, choose_move(variant, level, position))
            turn += 1
    assert seen >= set(Reason) - unseen


def test_with_nothing_urgent_the_hint_is_the_square_on_most_lines():
    assert hint(CLASSIC, CLASSIC.start) == Advice(4, Reason.KEEPS_LINES, 4)
    assert hint(FIVE, FIVE.start) == Advice(12, Reason.KEEPS_LINES, 8)


def test_a_review_shows_the_fork_that_a_mistake_allows():
    *sound, mistake = review(CLASSIC, CLASSIC.start, [0, 4, 8, 2])
    assert [move.better or move.reply for move in sound] == [None] * 3
    assert mistake.best == (DRAW, 0)
    assert mistake.played == (LOSS, 2)
    assert mistake.better.reason == Reason.STOPS_FORK
    assert mistake.reply == Advice(6, Reason.FORKS, 2, (3, 7))


def test_a_review_counts_a_slower_win_as_a_mistake():
    (slow,) = review(CLASSIC, "XO-OX----", [6])
    assert slow.played == (WIN, 2)
    assert slow.better == Advice(8, Reason.WINS, 1)
    assert slow.reply is None


def test_a_review_shows_the_defence_when_a_win_slips():
    (slip,) = review(VANISHING, VANISHING.start, [4])
    assert slip.better == Advice(1, Reason.FORCES_WIN, 7)
    assert judge(VANISHING, "4//1", slip.reply.slot) == (DRAW, 0)


def test_a_review_has_no_reply_to_a_mistake_that_ends_the_game():
    (last,) = review(VANISHING, "016/834/59", [2])
    assert last.better.reason == Reason.WINS
    assert last.reply is None


def test_a_review_does_not_blame_a_faster_loss():
    (hasty,) = review(CLASSIC, "XO--X----", [2])
    assert hasty.best == (LOSS, 2)
    assert hasty.played == (LOSS, 1)
    assert hasty.better is None


def test_a_review_calls_a_block_that_wins_a_win():
    (mistake,) = review(CLASSIC, "X-------O", [1])
    assert hint(CLASSIC, "XX------O").reason == Reason.BLOCKS
    assert mistake.reply == Advice(2, Reason.FORCES_WIN, 3)
