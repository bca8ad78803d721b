"""Model-written homework in several styles, and the mistakes that students make in it."""

PLAIN = '''\
import random


def collatz(n):
    """List the sequence from n down to 1, and return it."""
    if n == 1:
        return [1]
    if n % 2 == 0:
        return [n] + collatz(n // 2)
    return [n] + collatz(3 * n + 1)


def find_min(num_list):
    """Return the smallest item of num_list."""
    if len(num_list) == 1:
        return num_list[0]
    rest = find_min(num_list[1:])
    if num_list[0] < rest:
        return num_list[0]
    return rest


def open_slots(board):
    """Return the free indexes of the board."""
    return [slot for slot in range(9) if board[slot] == "-"]


def winner(board):
    """Return who has won on the board: X, O, D for a draw, or - for nobody yet."""
    for a, step in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]:
        if board[a] != "-" and board[a] == board[a + step] == board[a + 2 * step]:
            return board[a]
    return "-" if "-" in board else "D"


def force_win(board):
    """Return 1 if X can force a win on the board, -1 if O can, and else 0."""
    result = winner(board)
    if result != "-":
        return {"X": 1, "O": -1, "D": 0}[result]
    mark = "X" if board.count("-") % 2 == 1 else "O"
    values = []
    for slot in open_slots(board):
        after = list(board)
        after[slot] = mark
        values.append(force_win(after))
    return max(values) if mark == "X" else min(values)


def tic_tac_toe():
    """Play a random X against a perfect O, and return the winner."""
    board = ["-"] * 9
    while winner(board) == "-":
        slots = open_slots(board)
        if len(slots) % 2 == 1:
            board[random.choice(slots)] = "X"
        else:
            values = [force_win(board[:slot] + ["O"] + board[slot + 1 :]) for slot in slots]
            board[slots[values.index(min(values))]] = "O"
    return winner(board)


def play_games(n):
    """Play n games, and print how they ended."""
    results = [tic_tac_toe() for _ in range(n)]
    print("X wins:", results.count("X"))
    print("O wins:", results.count("O"))
    print("Draws:", results.count("D"))
'''

# Accumulators, a search that moves and takes back, alpha-beta, and drawing until a slot is free.
IN_PLACE = """\
from random import randint

LINES = []
for i in range(3):
    LINES.append((3 * i, 3 * i + 1, 3 * i + 2))
    LINES.append((i, i + 3, i + 6))
LINES += [(0, 4, 8), (2, 4, 6)]

def collatz(n, so_far=None):
    so_far = (so_far or []) + [n]
    return so_far if n == 1 else collatz(n * 3 + 1 if n & 1 else n >> 1, so_far)

def find_min(items):
    if len(items) < 2:
        return items[0]
    return items[0] if items[0] <= find_min(items[1:]) else find_min(items[1:])

def open_slots(board):
    return tuple(i for i in (4, 0, 2, 6, 8, 1, 3, 5, 7) if board[i] == '-')

def winner(board):
    for mark in 'XO':
        if any(all(board[i] == mark for i in line) for line in LINES):
            return mark
    return '-' if open_slots(board) else 'D'

def search(board, mark, alpha, beta):
    if winner(board) != '-':
        return 'ODX'.index(winner(board)) - 1
    for slot in open_slots(board):
        board[slot] = mark
        value = search(board, 'O' if mark == 'X' else 'X', alpha, beta)
        board[slot] = '-'
        if mark == 'X':
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if mark == 'X' else beta

def force_win(board):
    return search(board, 'X' if board.count('X') == board.count('O') else 'O', -1, 1)

def tic_tac_toe():
    board = list('---------')
    while True:
        slot = randint(0, 8)
        while board[slot] != '-':
            slot = randint(0, 8)
        board[slot] = 'X'
        print(board)
        if winner(board) != '-':
            return winner(board)
        best, best_slot = 2, None
        for slot in open_slots(board):
            board[slot] = 'O'
            if force_win(board) < best:
                best, best_slot = force_win(board), slot
            board[slot] = '-'
        board[best_slot] = 'O'
        if winner(board) != '-':
            return winner(board)

def play_games(n):
    tally = {'X': 0, 'O': 0, 'D': 0}
    for game in range(1, n + 1):
        result = tic_tac_toe()
        print('Game', game, 'went to', result)
        tally[result] += 1
    print(f"Of {n} games, O won {tally['O']}, {tally['D']} were ties, and X won {tally['X']}.")

play_games(10**8)
"""

# A cache, a counter, a shuffle, and a game that is itself a recursion over new boards.
FUNCTIONAL = """\
import random, time
from collections import Counter
from functools import lru_cache

boards_seen = 0
collatz = lambda n: [n] + ([] if n == 1 else collatz(3 * n + 1 if n % 2 else n // 2))

def find_min(xs):
    def between(lo, hi):
        if lo == hi:
            return xs[lo]
        a, b = between(lo, (lo + hi) // 2), between((lo + hi) // 2 + 1, hi)
        return a if a < b else b
    return between(0, len(xs) - 1)

def open_slots(b):
    return [i for i, m in enumerate(b) if m == "-"]

def winner(b):
    s = "".join(b)
    lines = [s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]]
    return "X" if "XXX" in lines else "O" if "OOO" in lines else "-" if "-" in s else "D"

def put(s, i):
    return s[:i] + "OX"[s.count("-") % 2] + s[i + 1:]

@lru_cache(maxsize=None)
def value(s):
    global boards_seen
    boards_seen += 1
    if winner(s) != "-":
        return {"X": 1, "D": 0, "O": -1}[winner(s)]
    return (min, max)[s.count("-") % 2](value(put(s, i)) for i in open_slots(s))

def force_win(b):
    return value("".join(b))

def play(s):
    if winner(s) != "-":
        return winner(s)
    slots = open_slots(s)
    random.shuffle(slots)
    if s.count("-") % 2 == 0:
        slots.sort(key=lambda i: force_win(put(s, i)))
    time.sleep(0.5)
    return play(put(s, slots[0]))

def tic_tac_toe():
    return play("-" * 9)

def play_games(n):
    print(Counter(tic_tac_toe() for _ in range(n)))

if __name__ == "__main__":
    play_games(int(input("How many? ")))
"""

STYLES = {"plain": PLAIN, "in place": IN_PLACE, "functional": FUNCTIONAL}


def changed(old, new, source=PLAIN):
    assert source.count(old) == 1
    return source.replace(old, new)


def only(*names, source=PLAIN):
    """Keep some of the functions, on the lines where they were."""
    kept, is_wanted = [], True
    for line in source.splitlines():
        if line.startswith("def "):
            is_wanted = line[4:].partition("(")[0] in names
        kept.append(line if is_wanted else "")
    return "\n".join(kept)
