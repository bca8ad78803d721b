"""Solving 5×5: the two functions of `vanishing_solver`, taught what not to search."""

from array import array
from functools import cache

Needs = list[int]

_known: dict[bytes, bool] = {}


def attacker_wins(attack: Needs, defence: Needs, moves: int) -> bool:
    """Say whether the player to move can force a win.

    Args:
        attack: What the lines of the player to move still need.
        defence: The same for the other player.
        moves: How many more moves the attacker may make.

    Returns:
        True if that many are enough.
    """
    if moves < 4:
        attack = [need for need in attack if need.bit_count() <= moves]
        defence = [need for need in defence if need.bit_count() < moves]
    if _threats(attack):
        return True
    if sum(map(_weight, attack)) < 8:
        return False
    key = array("I", [moves, *attack, 0, *defence]).tobytes()
    if key not in _known:
        threats = _threats(defence)
        if threats:
            slots = [threats] if threats.bit_count() == 1 else []
        else:
            slots = [] if _has_pairing(attack) else _by_weight(attack, defence)
        wins = any(
            defender_loses(
                [need & ~slot for need in attack],
                [need for need in defence if not need & slot],
                moves - 1,
            )
            for slot in slots
        )
        if len(_known) > 100_000:
            _known.clear()
        _known[key] = wins
    return _known[key]


def defender_loses(attack: Needs, defence: Needs, moves: int) -> bool:
    """Say whether the player to move will lose, whatever they do.

    Args:
        attack: What the other player's lines still need.
        defence: The same for the player to move.
        moves: How many more moves the attacker may make.

    Returns:
        True if the attacker wins in time after every defence.
    """
    if moves < 4:
        attack = [need for need in attack if need.bit_count() <= moves]
    if _threats(defence) or sum(map(_weight, attack)) < 16:
        return False
    threats = _threats(attack)
    if threats.bit_count() > 1:
        return True
    return all(
        attacker_wins(
            [need for need in attack if not need & slot], [need & ~slot for need in defence], moves
        )
        for slot in ([threats] if threats else _by_weight(attack, defence))
    )


def _threats(needs: Needs) -> int:
    """Find the slots that win at once.

    Args:
        needs: A player's lines.

    Returns:
        Their bits.
    """
    return sum({need for need in needs if not need & (need - 1)})


@cache
def _weight(need: int) -> int:
    """Weigh a line.

    Args:
        need: The slots that it needs.

    Returns:
        Twice as much for each mark on it.
    """
    return 16 >> need.bit_count()


@cache
def _spread(need: int) -> int:
    """Give a line's weight to each of its slots.

    Args:
        need: The slots that it needs.

    Returns:
        A byte for each slot.
    """
    return sum(_weight(need) << 8 * slot for slot in range(25) if need >> slot & 1)


def slot_weights(attack: Needs, defence: Needs) -> bytes:
    """Weigh the slots.

    Args:
        attack: Lines that count double.
        defence: The other lines.

    Returns:
        Each slot's weight.
    """
    return (2 * sum(map(_spread, attack)) + sum(map(_spread, defence))).to_bytes(25, "little")


def _by_weight(attack: Needs, defence: Needs) -> list[int]:
    """Order the moves.

    Args:
        attack: The attacker's lines.
        defence: The defender's.

    Returns:
        The slots on a live line, heaviest first.
    """
    weights = slot_weights(attack, defence)
    order = sorted(range(25), key=weights.__getitem__, reverse=True)
    return [1 << slot for slot in order if weights[slot]]


def _has_pairing(needs: Needs) -> bool:
    """Look for two slots of its own in every line.

    Args:
        needs: The attacker's lines.

    Returns:
        True if it found them.
    """
    while needs:
        once = twice = 0
        for need in needs:
            twice |= once & need
            once |= need
        rest = [need for need in needs if (need & ~twice).bit_count() < 2]
        if len(rest) == len(needs):
            need = min(needs, key=int.bit_count)
            if need.bit_count() < 2:
                return False
            pairs = [a | b for a in _bits(need) for b in _bits(need) if a < b]
            pair = min(pairs, key=lambda p: sum(1 if n & p != p else -1 for n in needs if n & p))
            rest = [n & ~pair for n in needs if n & pair != pair]
        needs = rest
    return True


@cache
def _bits(need: int) -> list[int]:
    """Split a set of slots.

    Args:
        need: Some slots.

    Returns:
        The bit of each.
    """
    return [1 << slot for slot in range(25) if need >> slot & 1]
