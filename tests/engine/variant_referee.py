"""A plain search of each variant, which shares no code or idea with the engine's solvers.

It has no shortcuts: it plays every move. A verdict is (result, moves) for the player to move.
"""

from functools import cache
from itertools import permutations, product

DRAWN = (0, 0)


def lines(width, length):
    found = []
    for row, column, (down, right) in product(
        range(width), range(width), [(0, 1), (1, 0), (1, 1), (1, -1)]
    ):
        cells = [(row + down * step, column + right * step) for step in range(length)]
        if all(0 <= r < width and 0 <= c < width for r, c in cells):
            found.append(frozenset(r * width + c for r, c in cells))
    return found


LINES = {9: lines(3, 3), 25: lines(5, 4)}


def best(verdicts):
    """The fastest win, or else a draw, or else the slowest loss."""
    return max(verdicts, key=lambda verdict: (verdict[0], -verdict[0] * verdict[1]))


def before(reply):
    """The verdict of a move that leaves the opponent with `reply`."""
    result, moves = reply
    return -result, moves + (result == -1)


def board_verdicts(board):
    """Each move's verdict, in the classic game or on 5x5, by minimax to the last square."""
    marks = {mark: frozenset(s for s, m in enumerate(board) if m == mark) for mark in "XO-"}

    @cache
    def completes_line(own, slot):
        return any(slot in line and line - {slot} <= own for line in LINES[len(board)])

    def verdicts(own, other, free):
        return {
            slot: (1, 1)
            if completes_line(own, slot)
            else before(value(other, own | {slot}, free - {slot}))
            for slot in free
        }

    @cache
    def value(own, other, free):
        return best(verdicts(own, other, free).values()) if free else DRAWN

    mover, waiter = "XO" if len(marks["X"]) == len(marks["O"]) else "OX"
    return verdicts(marks[mover], marks[waiter], marks["-"])


def vanishing_tables(limit=60):
    """Solve vanishing backwards from the move limit, a turn at a time.

    Yields the turns played, and the verdict of every unfinished (mover's marks, other's marks).
    """
    full = {marks for line in LINES[9] for marks in permutations(line)}

    @cache
    def moves(own_count, other_count):
        """Where each move of each position leads: None stands for a win."""
        table = {}
        for slots in permutations(range(9), own_count + other_count):
            own, other = slots[:own_count], slots[own_count:]
            if own not in full and other not in full:
                kept = own[1:] if own_count == 3 else own
                afters = [(*kept, slot) for slot in range(9) if slot not in slots]
                table[own, other] = [None if a in full else (other, a) for a in afters]
        return table

    later = dict.fromkeys(moves(3, 3), DRAWN)
    is_settled = False
    for turns in reversed(range(limit)):
        if is_settled and turns >= 6:
            now = later  # the same moves over the same table give the same table again
        else:
            now = {
                marks: best([before(later[after]) if after else (1, 1) for after in afters])
                for marks, afters in moves(min(turns // 2, 3), min((turns + 1) // 2, 3)).items()
            }
            is_settled = now == later
        yield turns, now
        later = now


def vanishing_position(turns, own, other):
    """Write an entry of a table as the engine writes a position."""
    xs, os = (other, own) if turns % 2 else (own, other)
    return f"{''.join(map(str, xs))}/{''.join(map(str, os))}/{turns}"


def quiet_board(chance, marks):
    """Deal a 5x5 position of so many marks, where nobody has a line or can win on the spot."""
    while True:
        slots = chance.sample(range(25), marks)
        xs, os = set(slots[::2]), set(slots[1::2])
        own, other = (os, xs) if marks % 2 else (xs, os)
        if not any(
            line <= other or (len(line & own) > 2 and not line & other) for line in LINES[25]
        ):
            return "".join("X" if s in xs else "O" if s in os else "-" for s in range(25))
