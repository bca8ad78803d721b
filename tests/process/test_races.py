"""Clicks that arrive together, or on a board that has moved on."""

import asyncio

import pytest

from tests.rig import snapshot, user


@pytest.mark.parametrize("squares", [(5, 5), (1, 9)])
async def test_a_double_click_moves_once_and_both_are_answered(rig, squares):
    board = snapshot(await rig.slash("tictactoe"))
    clicks = await asyncio.gather(*(rig.click(board, square) for square in squares))
    assert [click.calls for click in clicks] == [1, 1]
    assert clicks[0].board == clicks[1].board == (await rig.slash("tictactoe")).board
    assert clicks[0].board.count("X") == clicks[0].board.count("O") == 1


async def test_a_double_click_in_a_duel_does_not_move_for_the_other_side(rig):
    board = await rig.slash("tictactoe", opponent=user(2))
    await asyncio.gather(*(rig.click(board, "Accept", by=2) for _ in range(2)))
    clicks = await asyncio.gather(*(rig.click(snapshot(board), square) for square in (1, 2)))
    assert [click.board for click in clicks] == ["X--------"] * 2


async def test_of_two_who_accept_an_open_challenge_together_one_is_told_in_private(rig):
    challenge = await rig.slash("challenge")
    clicks = await asyncio.gather(*(rig.click(snapshot(challenge), "Accept", by=n) for n in (2, 3)))
    player, late = sorted(clicks, key=lambda click: click.private)
    assert player.board == "-" * 9
    assert late.private
    assert "already accepted" in late.text


async def test_rematch_twice_starts_one_game(rig):
    board = await rig.click(await rig.click(await rig.slash("tictactoe"), "Resign"), "Yes, resign")
    one, two = await asyncio.gather(rig.click(board, "Rematch"), rig.click(board, "Rematch"))
    assert one.buttons == two.buttons
    assert (await rig.click(one, 5)).board == (await rig.click(two, 1)).board


async def test_clicks_on_a_taken_square_and_after_the_end_are_answered(rig):
    board = await rig.click(await rig.slash("tictactoe"), 5)
    position = board.board
    taken = await rig.click(board, "X")
    assert (taken.private, "taken" in taken.text) == (True, True)

    await rig.click(await rig.click(board, "Resign"), "Yes, resign")
    late = await rig.click(board, position.index("-") + 1)
    assert (late.private, "/tictactoe" in late.text) == (True, True)
    assert board.board == position


async def test_an_unknown_button_is_answered(rig):
    board = snapshot(await rig.slash("tictactoe"))
    board.buttons[0]["custom_id"] = "game:1:0:from-a-later-release"
    assert "/help" in (await rig.click(board, 1)).text
