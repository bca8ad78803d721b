from tests import referee
from tests.chat import worst


async def test_a_careless_player_loses_and_can_play_again(chat):
    board = await chat.play_out(await chat.slash("tictactoe"), worst)
    assert referee.result(board.board) == "O"
    assert (await chat.click(board, "Rematch")).board == "-" * 9


async def test_a_board_works_after_a_restart(chat):
    board = await chat.slash("tictactoe")
    await chat.restart()
    assert (await chat.click(board, 5)).board[4] == "X"
