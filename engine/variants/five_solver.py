"""Solving 5×5: the two functions of `vanishing_solver`, taught what they need not search.

There are far too many games to play through. But most positions can be settled with no search, by
an argument, and every shortcut here is one: none is a guess. docs/variants.md explains each.

The solver never sees the board. It sees each player's *live* lines, those that the opponent has not
touched, and of a line only what it still *needs*: a set of slots, held as the bits of an int.
"""

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import combinations

Lines = list[int]

SLOTS = 25
SINGLE_SLOTS = frozenset(1 << slot for slot in range(SLOTS))
LINE_LENGTH = 4
FULL_WEIGHT = 16  # of a finished line; each slot that a line needs halves its weight
MOST_ANSWERS = 120_000  # under 20 MB; then it forgets them all

_answers: dict[bytes, bool] = {}


def attacker_wins(attack: Lines, defence: Lines, moves: int) -> bool:
    """Say whether the player to move can force a win.

    Args:
        attack: The lines of the player to move.
        defence: The other player's lines.
        moves: How many more moves the attacker may make.

    Returns:
        True if that many are enough.
    """
    attack, defence = _in_reach(attack, moves), _in_reach(defence, moves - 1)
    if _threats(attack):
        return True
    if 2 * _total_weight(attack) < FULL_WEIGHT:  # too light, even if this move doubles it
        return False
    if block := _threats(defence):  # the only move, if there is just one
        return block.bit_count() == 1 and defender_loses(
            _fill(attack, block), _spoil(defence, block), moves - 1
        )

    key = array("I", [moves, *attack, 0, *defence]).tobytes()  # a tuple takes ten times the room
    wins = _answers.get(key)
    if wins is None:
        wins = not _has_pairing(attack) and any(
            defender_loses(_fill(attack, slot), _spoil(defence, slot), moves - 1)
            for slot in _most_threatening_first(attack, defence)
        )
        if len(_answers) >= MOST_ANSWERS:
            _answers.clear()
        _answers[key] = wins
    return wins


def defender_loses(attack: Lines, defence: Lines, moves: int) -> bool:
    """Say whether the player to move will lose, whatever they do.

    Args:
        attack: The other player's lines.
        defence: The lines of the player to move.
        moves: How many more moves the attacker may make.

    Returns:
        True if the attacker wins in time after every defence.
    """
    attack = _in_reach(attack, moves)
    if _threats(defence) or _total_weight(attack) < FULL_WEIGHT:
        return False
    block = _threats(attack)
    if block.bit_count() > 1:  # a fork
        return True
    return all(
        attacker_wins(_spoil(attack, slot), _fill(defence, slot), moves)
        for slot in ([block] if block else _most_threatening_first(defence, attack))
    )


def _fill(lines: Lines, slot: int) -> Lines:
    """Make a move, as the mover's lines see it.

    Args:
        lines: The mover's lines.
        slot: The bit of a free slot.

    Returns:
        The same lines, which no longer need that slot.
    """
    others = ~slot
    return [line & others for line in lines]


def _spoil(lines: Lines, slot: int) -> Lines:
    """Make a move, as the opponent's lines see it.

    Args:
        lines: The opponent's lines.
        slot: The bit of a free slot.

    Returns:
        The lines that did not need that slot.
    """
    return [line for line in lines if not line & slot]


def _in_reach(lines: Lines, moves: int) -> Lines:
    """Forget the lines that there is no time to finish.

    Args:
        lines: A player's lines.
        moves: How many moves that player still has.

    Returns:
        The lines that need no more slots than that.
    """
    return lines if moves >= LINE_LENGTH else [line for line in lines if line.bit_count() <= moves]


def _threats(lines: Lines) -> int:
    """Find the slots that win at once.

    Args:
        lines: A player's lines.

    Returns:
        The bits of the slots that are all that some line needs.
    """
    return sum(SINGLE_SLOTS.intersection(lines))


def _total_weight(lines: Lines) -> int:
    """Weigh an attack.

    Erdős and Selfridge proved that a defender who always takes the heaviest slot takes away at
    least as much weight as the attacker's next move can add. So if the total is under FULL_WEIGHT
    on the defender's turn, it never gets there, and no line is ever finished.

    Args:
        lines: The attacker's lines.

    Returns:
        The sum of their weights.
    """
    return sum(map(_weight, lines))


@cache  # there are only a few hundred lines and parts of lines
def _weight(line: int) -> int:
    """Weigh one line.

    Args:
        line: The slots that it needs.

    Returns:
        1 for an empty line, and twice as much for each mark on it.
    """
    return FULL_WEIGHT >> line.bit_count()


def slot_scores(own: Lines, opposing: Lines) -> bytes:
    """Guess how good each move is. The guess decides the order of a search, never its answer.

    Args:
        own: The mover's lines.
        opposing: The other player's.

    Returns:
        For each slot, what it builds plus what it spoils; 0 if no line needs it.
    """
    return (sum(map(_building, own)) + sum(map(_spoiling, opposing))).to_bytes(SLOTS, "little")


@cache
def _building(line: int) -> int:
    """Score the moves on one's own line. Making a threat counts most, as it leaves only one reply.

    Args:
        line: The slots that it needs.

    Returns:
        1 for each of them if the line is empty, 4 if it has a mark, and 16 if it has more.
    """
    return _in_each_slot(line, min(_weight(line) ** 2, FULL_WEIGHT))


@cache
def _spoiling(line: int) -> int:
    """Score the moves on an opponent's line.

    Args:
        line: The slots that it needs.

    Returns:
        The line's weight, for each of them.
    """
    return _in_each_slot(line, _weight(line))


def _in_each_slot(line: int, score: int) -> int:
    """Lay out a score so that one addition adds it to all of a line's slots.

    Args:
        line: Some slots.
        score: At most 16. A slot is on eight lines at most, so its total fits in a byte.

    Returns:
        An int with a byte for each slot of the board.
    """
    return int.from_bytes([score * (line >> slot & 1) for slot in range(SLOTS)], "little")


def _most_threatening_first(own: Lines, opposing: Lines) -> Iterator[int]:
    """Order the moves, so that `any` and `all` can stop early.

    Args:
        own: The mover's lines.
        opposing: The other player's.

    Returns:
        The bit of each slot that some line needs. Any other is no better than passing.
    """
    scores = slot_scores(own, opposing)
    order = sorted(range(SLOTS), key=scores.__getitem__, reverse=True)
    return (1 << slot for slot in order if scores[slot])


def _has_pairing(lines: Lines) -> bool:
    """Try to give every line a pair of its slots, with no slot in two pairs.

    Then the attacker can never win: whichever slot of a pair they take, the defender takes the
    other. The pairs are picked greedily. Missing a pairing is harmless, as the search goes on.

    Args:
        lines: The attacker's lines.

    Returns:
        True if it found one.
    """
    if not lines:
        return True
    needed = shared = 0
    for line in lines:
        shared |= needed & line
        needed |= line
    unshared = needed & ~shared
    unpaired = [line for line in lines if (line & unshared).bit_count() < 2]
    if len(unpaired) < len(lines):  # some have two slots to themselves, and so a pair for free
        return _has_pairing(unpaired)

    pairs = _pairs(min(lines, key=int.bit_count))
    if not pairs:
        return False
    pair = pairs[0] if len(pairs) == 1 else min(pairs, key=lambda pair: _cost(pair, lines))
    return _has_pairing([line & ~pair for line in lines if line & pair != pair])


@cache
def _pairs(line: int) -> list[int]:
    """List the ways to give a line its pair.

    Args:
        line: The slots that it needs.

    Returns:
        Every two of them.
    """
    slots = [1 << slot for slot in range(SLOTS) if line >> slot & 1]
    return [first | second for first, second in combinations(slots, 2)]


def _cost(pair: int, lines: Lines) -> int:
    """Rate a pair.

    Args:
        pair: Two slots.
        lines: The lines that have no pair yet.

    Returns:
        The lines that would lose a slot to it, less the lines that it would serve.
    """
    return sum([-1 if line & pair == pair else 1 for line in lines if line & pair])
