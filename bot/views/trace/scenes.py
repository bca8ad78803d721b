"""Which calls a picture shows, and which it folds away."""

from collections.abc import Callable, Sequence
from itertools import groupby

from bot.parsing.call import COLLATZ
from bot.views.pictures.canvas import Stage
from bot.views.pictures.chain import Link
from bot.views.pictures.tree import Node
from bot.views.trace.code import write_call, write_number, write_value
from engine.tictactoe.board import X, to_move
from engine.trace import Call, Step, children_in_time, ending, last_step

MOST_LINKS = 10
MOST_BOARDS_ACROSS = 8
_FOLDED_ROWS = 4  # of boards; a fifth is drawn if that ends the tree or the best line
_ROOMS = (44, 32, 22, 16, 12, 9, 6)  # characters, for the ways to write a list on a card


def chain(function: str, first: Call, step: Step | None) -> list[Link]:
    """Show a chain at a step, or else finished. A long one keeps its ends and the current call."""
    calls, now = list(first.walk()), step.number if step else last_step(first)
    has_overflowed = not first.has_returned and now == last_step(first)
    current = step.stack[-1] if step and not has_overflowed else None
    call_room, value_room = (21, 20) if function == COLLATZ else (31, 12)

    def stage(call: Call) -> Stage:
        return _stage(call, call.depth, now)

    def link(call: Call) -> Link:
        return Link(
            write_call(function, call.arguments[0], call_room if call.has_returned else 36),
            write_value(call.result, value_room) if call.has_returned else "",
            stage(call),
            is_base_case=call.is_base_case,
            is_current=call is current,
        )

    rows = MOST_LINKS if first.has_returned else MOST_LINKS - 2
    shown = _depths_to_show(len(calls), current.depth if current else 1, rows)
    links: list[Link] = []
    for is_shown, group in groupby(calls, lambda call: call.depth in shown):
        run = list(group)
        fold = Link(f"… +{len(run)} …", "", stage(run[0]), is_fold=True)
        links += map(link, run) if is_shown else [fold]
    if not first.has_returned:
        reached = Stage.WAITING if has_overflowed else Stage.AHEAD
        links.append(Link("RecursionError", "", reached, is_error=True))
    return links


def _depths_to_show(count: int, current: int, rows: int) -> set[int]:
    """Fill the rows with the calls nearest to the two ends and to the current one."""
    shown: set[int] = set()
    by_nearness = sorted(
        range(1, count + 1), key=lambda depth: min(depth - 1, count - depth, abs(depth - current))
    )
    for depth in by_nearness[:rows]:
        folds = sum(kept + 1 not in shown | {depth} for kept in shown | {depth}) - 1
        if len(shown) + 1 + folds <= rows or count <= rows:  # a fold takes a row too
            shown.add(depth)
    return shown | {depth + 1 for depth in shown if depth + 2 in shown}  # no fold of one call


def _stage(call: Call, beginning: int, now: int) -> Stage:
    if now < beginning:
        return Stage.AHEAD
    is_over = call.has_returned and now >= ending(call, beginning)
    return Stage.RETURNED if is_over else Stage.WAITING


def fits_whole(first: Call) -> bool:
    """Say whether a picture has room for every board of a search."""
    if first.height > _FOLDED_ROWS + 1:
        return False
    return sum(not call.children for call in first.walk()) <= MOST_BOARDS_ACROSS


def whole_search(first: Call, best_line: Sequence[Call]) -> Node:
    """Show a finished search. In a large one, only the calls on the best line are opened."""
    rows = len(best_line) if len(best_line) <= _FOLDED_ROWS + 1 else _FOLDED_ROWS
    return _boards(first, 1, ending(first, 1), best_line, rows, is_whole=fits_whole(first))


def search_at(step: Step) -> Node:
    """Show a search at a step. A large one shows the levels around the current call."""
    first = step.stack[0]
    if fits_whole(first):
        root = _boards(first, 1, step.number, step.stack, first.height, is_whole=True)
    else:
        lowest = len(step.stack) + bool(step.stack[-1].children)
        top = max(lowest - _FOLDED_ROWS, 0)
        line = step.stack[top:]
        root = _boards(line[0], step.beginnings[top], step.number, line, _FOLDED_ROWS)
        if top:
            root.move = move_between(step.stack[top - 1].arguments[0], root.board)
    node = root
    while marked := [child for child in node.children if child.is_marked]:
        node = marked[0]
    node.is_current = True
    return root


def _boards(
    call: Call, beginning: int, now: int, line: Sequence[Call], rows: int, *, is_whole: bool = False
) -> Node:
    """Make the card of a call and those below. `line` starts at this call, or is empty."""
    node = _board(call, _stage(call, beginning, now))
    node.is_marked = bool(line)
    if is_whole or (line and rows > 1):
        for child, begins in children_in_time(call, beginning):
            rest = line[1:] if child in line[1:2] else []
            _add(node, _boards(child, begins, now, rest, rows - 1, is_whole=is_whole))
    return node


def memory(cached: Call, repeat: Sequence[Sequence[Call]]) -> Node:
    """Show a search under a cache: all of it, or else two lines that reach the same board."""
    is_whole = fits_whole(cached) or not repeat
    marked = {call for line in repeat for call in line}

    def card(call: Call) -> Node:
        node = _board(call, Stage.RETURNED)
        node.is_marked = call in marked
        node.note = "@cache" if call.is_remembered else ""
        for child in call.children:
            if is_whole or child in marked:
                _add(node, card(child))
        return node

    return card(cached)


def has_folds(node: Node) -> bool:
    """Say whether a tree counts some calls in place of drawing them."""
    return node.is_folded or any(map(has_folds, node.children))


def _board(call: Call, stage: Stage) -> Node:
    board = call.arguments[0]
    return Node(
        str(call.result),
        board,
        rule="max" if to_move(board) == X else "min",
        note=_folded(call),
        stage=stage,
        is_base_case=call.is_base_case,
        is_remembered=call.is_remembered,
    )


def _add(parent: Node, child: Node) -> None:
    child.move = move_between(parent.board, child.board)
    parent.note = ""
    parent.children.append(child)


def move_between(before: str, after: str) -> int:
    """Find the index at which two boards differ."""
    return next(slot for slot in range(len(before)) if before[slot] != after[slot])


def halves(first: Call) -> Node:
    """Show the halving tree: whole for up to eight short numbers, or else its top."""

    def card(call: Call) -> Node:
        items, start, end = call.arguments
        labels = tuple(write_value(items[start : end + 1], room) for room in _ROOMS)
        return Node(write_number(call.result, 9), labels=labels, is_base_case=call.is_base_case)

    items = first.arguments[0]
    longest = max(len(write_number(item)) for item in items)
    is_whole = len(items) <= 8 and len(items) * (longest + 2) <= 42
    return _top(first, first.height if is_whole else 3, card)


def tree_of_steps(first: Call) -> Node:
    """Show each call with the term that it starts from, and its step's number."""

    def card(call: Call) -> Node:
        taken, term, _levels = call.arguments
        labels = tuple(write_number(term, room) for room in _ROOMS)
        return Node(
            f"#{taken + 1}" if term != 1 else "return", labels=labels, is_base_case=term == 1
        )

    return _top(first, 4 if first.height == 4 else 3, card)


def _top(call: Call, rows: int, card: Callable[[Call], Node]) -> Node:
    node = card(call)
    if rows > 1:
        node.children = [_top(child, rows - 1, card) for child in call.children]
    else:
        node.note = _folded(call)
    return node


def _folded(call: Call) -> str:
    return f"+{call.size - 1}" if call.children else ""
