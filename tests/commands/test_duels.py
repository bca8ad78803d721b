import re

import discord
import pytest


def deadline(message):
    return int(re.search(r"<t:(\d+):R>", message.text)[1])


async def test_a_challenge_pings_once_and_blocks_nobody(chat):
    sides = ["X", "X", "O", "X", "O"]
    sent = [await chat.slash("tictactoe", opponent=chat.second, play_as=side) for side in sides]
    assert [message.pinged for message in sent] == [[chat.second.id], [], [], [], []]
    assert sent[0].buttons == sent[1].buttons
    assert (sent[0].labels, sent[0].private) == (["Accept", "Decline"], False)
    assert "Hint" in (await chat.slash("tictactoe", by=chat.second)).labels


async def test_accepting_replaces_the_invitation_with_a_board(chat):
    board = await chat.duel()
    assert "challenge" not in board.text
    assert "first's turn (X)" in board.text
    assert deadline(board) == chat.env.now().timestamp() + 600
    assert board.labels == [*"123456789", "Resign", "Claim win"]


async def test_only_the_person_challenged_can_accept(chat):
    challenge = await chat.slash("tictactoe", opponent=chat.second, play_as="O")
    for person, label in (chat.first, "Accept"), (chat.third, "Accept"), (chat.third, "Decline"):
        assert (await chat.click(challenge, label, by=person)).private
    await chat.click(challenge, "Accept", by=chat.second)
    assert "second's turn (X)" in challenge.text


@pytest.mark.parametrize(("who", "words"), [("first", "called off"), ("second", "declined")])
async def test_either_can_call_it_off(chat, who, words):
    challenge = await chat.slash("tictactoe", opponent=chat.second)
    await chat.click(challenge, "Decline", by=getattr(chat, who))
    assert (words in challenge.text, challenge.buttons) == (True, [])


async def test_a_challenge_lapses_after_ten_minutes_even_across_a_restart(chat):
    challenge = await chat.slash("tictactoe", opponent=chat.second)
    await chat.env.advance_time(600)
    await chat.restart()
    assert "lapsed" in (await chat.click(challenge, "Accept", by=chat.second)).text
    assert (await chat.slash("tictactoe", opponent=chat.second)).pinged == [chat.second.id]


async def test_a_challenge_gives_way_to_whatever_its_maker_starts_next(chat):
    first = await chat.slash("tictactoe", opponent=chat.second)
    second = await chat.slash("tictactoe", opponent=chat.third)
    assert second.pinged == [chat.third.id]
    assert "Hint" in (await chat.slash("tictactoe")).labels
    assert "called off" in (await chat.click(first, "Accept", by=chat.second)).text
    assert "called off" in (await chat.click(second, "Accept", by=chat.third)).text


async def test_turns_are_kept_and_a_win_is_recorded_for_both(chat):
    board = await chat.duel(1, 4, 2, 5)
    early = await chat.click(board, 6, by=chat.second)
    assert (early.private, "not your turn" in early.text) == (True, True)
    assert (await chat.click(board, 3, by=chat.third)).private
    await chat.click(board, 3)
    assert "first **wins** with 1-2-3" in board.text
    assert "Duels: 1 win, 0 draws, 0 losses" in (await chat.slash("stats")).text
    assert "Duels: 0 wins, 0 draws, 1 loss" in (await chat.slash("stats", player=chat.second)).text


async def test_either_player_brings_the_board_back(chat):
    board = await chat.duel(5)
    for person, other in (chat.first, chat.second), (chat.second, chat.first):
        for options in {}, {"opponent": other}:
            again = await chat.slash("tictactoe", by=person, **options)
            assert (again.text, again.buttons, again.pinged) == (board.text, board.buttons, [])


async def test_the_person_challenged_can_have_a_game_of_their_own_as_well(chat):
    duel = await chat.duel(5)
    own = await chat.slash("tictactoe", by=chat.second, difficulty="unbeatable")
    await chat.click(own, 1, by=chat.second)
    assert (await chat.slash("tictactoe", by=chat.second)).board == own.board
    assert (await chat.slash("tictactoe", by=chat.second, opponent=chat.first)).board == duel.board


async def test_the_waiting_player_can_claim_after_ten_idle_minutes(chat):
    board = await chat.duel(5)
    await chat.env.advance_time(599)
    assert "Not yet" in (await chat.click(board, "Claim win")).text
    await chat.env.advance_time(1)
    assert "your turn" in (await chat.click(board, "Claim win", by=chat.second)).text
    await chat.click(board, "Claim win")
    assert "second ran out of time, so first **wins**" in board.text


async def test_the_clock_starts_again_when_the_bot_does(chat):
    board = await chat.duel(5)
    await chat.env.advance_time(3600)
    await chat.restart()
    assert deadline(await chat.click(board, "Claim win")) == int(chat.env.now().timestamp()) + 600
    assert (await chat.click(board, 1, by=chat.second)).board == "O---X----"


async def test_rematch_swaps_sides_and_when_both_press_it_the_duel_starts(chat):
    board = await chat.resign(await chat.duel(5), by=chat.second)
    assert (await chat.click(board, "Rematch", by=chat.third)).private
    challenge = await chat.click(board, "Rematch", by=chat.second)
    crossing = await chat.click(board, "Rematch")
    assert (challenge.pinged, crossing.pinged) == ([chat.first.id], [])
    assert crossing.first_line == "second (X) vs first (O)"


async def test_impossible_opponents_are_refused_in_private(chat):
    hidden = {chat.second: discord.PermissionOverwrite(view_channel=False)}
    closed = chat.guild.create_text_channel("closed", overwrites=hidden)
    for options, cause in [
        ({"opponent": chat.first}, "yourself"),
        ({"opponent": chat.join("robot", bot=True)}, "bots"),
        ({"opponent": chat.env.create_user("outsider")}, "can't see"),
        ({"opponent": chat.second, "channel": closed}, "can't see"),
    ]:
        refusal = await chat.slash("tictactoe", **options)
        assert (refusal.private, cause in refusal.text, refusal.pinged) == (True, True, [])
