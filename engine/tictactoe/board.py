"""The rules of tic-tac-toe.

A board is nine marks, row by row. Its slots are numbered like this:

    0 1 2
    3 4 5
    6 7 8

Callers may pass a list, a tuple or a string. Inside the engine a board is always a string, such as
"-O--X----": it cannot be changed by accident, and it can be the key of a cache.
"""

from collections.abc import Sequence

Board = Sequence[str]
Line = tuple[int, int, int]

X, O, EMPTY = "X", "O", "-"  # noqa: E741 (the letter O is what the mark is called)
DRAW, UNFINISHED = "D", "-"
EMPTY_BOARD = "---------"
OTHER = {X: O, O: X}

LINES: tuple[Line, ...] = (
    (0, 1, 2), (3, 4, 5), (6, 7, 8),  # rows
    (0, 3, 6), (1, 4, 7), (2, 5, 8),  # columns
    (0, 4, 8), (2, 4, 6),             # diagonals
)  # fmt: skip


def open_slots(board: Board) -> list[int]:
    """List the slots that hold no mark.

    Args:
        board: Any nine of 'X', 'O' and '-', row by row.

    Returns:
        Indexes from 0 to 8, ascending; empty when the board is full.
    """
    return [slot for slot, mark in enumerate(as_string(board)) if mark == EMPTY]


def winner(board: Board) -> str:
    """Say how a game stands.

    Args:
        board: Any nine of 'X', 'O' and '-', row by row.

    Returns:
        'X' or 'O' for three in a row, 'D' for a draw, '-' while the game is on.
    """
    board = as_string(board)
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != EMPTY:
            return board[a]
    return UNFINISHED if EMPTY in board else DRAW


def full_lines(board: str) -> list[Line]:
    """Find every three in a row. One move can complete two.

    Args:
        board: A board as a string.

    Returns:
        The slots of each line that one player has filled.
    """
    return [(a, b, c) for a, b, c in LINES if board[a] == board[b] == board[c] != EMPTY]


def to_move(board: str) -> str:
    """Say whose turn it is. X moves first.

    Args:
        board: A board as a string.

    Returns:
        'X' when the number of free slots is odd, else 'O'.
    """
    return X if board.count(EMPTY) % 2 else O


def place(board: str, slot: int, mark: str | None = None) -> str:
    """Make a move.

    Args:
        board: A board as a string.
        slot: A free slot.
        mark: What to put there. By default, the mark of the player whose turn it is.

    Returns:
        A new board with that mark on it.
    """
    return board[:slot] + (mark or to_move(board)) + board[slot + 1 :]


def winning_slots(board: str, mark: str) -> list[int]:
    """Find where a player would win at once, whoever's turn it is.

    Args:
        board: An unfinished game.
        mark: The player.

    Returns:
        The free slots that would complete a line of `mark`.
    """
    return [slot for slot in open_slots(board) if winner(place(board, slot, mark)) == mark]


def as_string(board: Board) -> str:
    """Check that a value is nine marks.

    Args:
        board: The value to check.

    Returns:
        The same marks as one string. A bad value raises TypeError or ValueError.
    """
    if isinstance(board, str) and len(board) == 9 and not board.strip("XO-"):
        return board  # the engine's own boards, thousands of times in one search
    if not isinstance(board, Sequence):
        raise TypeError(f"a board is a list of nine marks, not {type(board).__name__}")
    if len(board) != 9:
        raise ValueError(f"a board has 9 squares, not {len(board)}")
    for mark in board:
        if mark not in (X, O, EMPTY):
            raise ValueError(f"a square holds 'X', 'O' or '-', not {mark!r}")
    return "".join(board)


def as_position(board: Board) -> str:
    """Check that a board can arise in a game.

    Args:
        board: The value to check.

    Returns:
        The board as a string. An impossible one raises ValueError with the reason.
    """
    board = as_string(board)
    xs, os = board.count(X), board.count(O)
    winners = {board[line[0]] for line in full_lines(board)}
    if len(winners) == 2:
        raise ValueError("both X and O have a line, but the game ends at the first")
    if os > xs:
        raise ValueError(f"X moves first, so O cannot have more marks (X has {xs}, O has {os})")
    if xs > os + 1:
        raise ValueError(f"X has moved twice in a row (X has {xs} marks, O has {os})")
    if (mark := to_move(board)) in winners:
        raise ValueError(f"{OTHER[mark]} moved after {mark} had won")
    return board
