"""The three functions as a first course writes them.

Each is right, and each fails on real input: the first two overflow the stack, and the third is
slow. `minimum`, `collatz_sequence` and `tictactoe.minimax` mend them. None checks its argument.
"""

from engine.tictactoe.board import Board, open_slots, winner


def find_min(num_list: list[float]) -> float:
    """Compare the first item with the smallest of the rest.

    Args:
        num_list: One or more numbers.

    Returns:
        The smallest item.
    """
    if len(num_list) == 1:  # the base case
        return num_list[0]
    rest = find_min(num_list[1:])
    return num_list[0] if num_list[0] <= rest else rest


def collatz(n: int) -> list[int]:
    """Put a number in front of the sequence of the next one.

    Args:
        n: A whole number, 1 or more.

    Returns:
        Every term from `n` to 1, both included.
    """
    if n == 1:  # the base case
        return [1]
    if n % 2 == 0:
        return [n] + collatz(n // 2)  # noqa: RUF005
    return [n] + collatz(3 * n + 1)  # noqa: RUF005


def force_win(board: Board) -> int:
    """Try every move, and take the best for the player whose turn it is.

    Args:
        board: Nine of 'X', 'O' and '-', row by row.

    Returns:
        1 if X has won or can force a win, -1 if O has or can, else 0.
    """
    board = "".join(board)
    result = winner(board)
    if result != "-":  # the base case
        return {"X": 1, "O": -1, "D": 0}[result]

    mark = "X" if board.count("-") % 2 == 1 else "O"
    values = []
    for slot in open_slots(board):
        values.append(force_win(board[:slot] + mark + board[slot + 1 :]))
    return max(values) if mark == "X" else min(values)
