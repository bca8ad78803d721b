import pytest

from bot.errors import Refusal
from bot.parsing.board import parse_board
from tests import referee


@pytest.mark.parametrize(
    "typed",
    [
        "-o-/-x-/---",
        ".O. .X. ...",
        ".O. .X. …",
        "-O—X——",
        "_O_|_X_|___",
        "-0--X----",
        "-О--Х----",
        "⬜⭕⬜ ⬜❌⬜ ⬜⬜⬜",
        "1️⃣⭕3️⃣4️⃣✖️6️⃣7️⃣8️⃣9️⃣",
        "1O3 4X6 789",
        "0O2 3X5 678",
        ",O,,,X,,,,",
        "[ ][O][ ] [ ][X][ ] [ ][ ][ ]",
        "board = [[' ', 'O', ' '], ['', 'X', ''], [None, None, None]]",
        "force_win([‘-’,‘O’,‘-’,‘-’,‘X’,‘-’,‘-’,‘-’,‘-’])",
        "```\n1|O|3\n-+-+-\n4|X|6\n-+-+-\n7|8|9\n```",
    ],
)
def test_boards_as_people_type_them(typed):
    assert parse_board(typed) == "-O--X----"


def test_every_position_is_read_back():
    for board in referee.POSITIONS:
        numbered = "".join(str(i + 1) if mark == "-" else mark for i, mark in enumerate(board))
        assert parse_board(str(list(board))) == parse_board(numbered.lower()) == board


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("XO-", "3 squares, not 9"),
        ("XO- --- --Z", "`Z` is not"),
        ("211 --- ---", "`2` is not"),
        ("XX-------", "X has moved twice in a row"),
        ("O--------", "X moves first"),
        ("XXXOOO---", "both X and O have a line"),
        ("XXXOO-O--", "O moved after X had won"),
        ("OOOXX-XX-", "X moved after O had won"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_board(typed)
