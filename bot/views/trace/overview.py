"""A whole trace: its result, its size and its picture."""

from collections.abc import Sequence
from itertools import pairwise

from bot.languages import _, ngettext
from bot.parsing.call import COLLATZ, FORCE_WIN, WrittenCall
from bot.views.answer import Answer, Control
from bot.views.pictures.chain import draw_chain
from bot.views.pictures.tree import draw_tree
from bot.views.trace import buttons, scenes
from bot.views.trace.code import write_call, write_value
from engine.tictactoe.board import O, X, to_move
from engine.trace import Call

PICTURE = "trace.png"
_ROOM = 60  # characters, for a call or a value in the first line


def overview_answer(call: WrittenCall, first: Call, best_line: Sequence[Call]) -> Answer:
    """Describe all the calls. `best_line` is empty but for force_win."""
    lines = [result_line(call, first), size_line(first)]
    if call.function == FORCE_WIN:
        picture = draw_tree(scenes.whole_search(first, best_line))
        lines += _search_lines(first, best_line)
        key = [_("Gold is the best line. Green is a base case. Moves are indexes, 0–8.")]
        is_folded = not scenes.fits_whole(first)
    else:
        links = scenes.chain(call.function, first, None)
        picture, is_folded = draw_chain(links), any(link.is_fold for link in links)
        key = [_("Arguments go down, and values come back up. Green is the base case.")]
    if not first.has_returned:
        lines += [overflow_sentence(), engine_sentence(call.function)]
        key = []
    if is_folded:
        key.append(folds_sentence())

    if buttons.can_have_buttons(call):
        advice = _(
            "**Next** takes one call or return at a time. **Skip** finishes a call. "
            "**Compare** shows the engine's own version."
        )
        controls: tuple[Control, ...] = (
            buttons.control(call, buttons.BACK, 0, enabled=False),
            buttons.control(call, buttons.NEXT, 1),
            buttons.control(call, buttons.COMPARE, 0),
        )
    else:
        advice = _(
            "This call has no steps to press, because it takes over {limit} characters to write "
            "out. `/min` and `/collatz` run the engine's own versions at this size.",
            limit=buttons.LONGEST_CALL,
        )
        controls = ()
    small_print = [f"-# {text}" for text in (" ".join(key), advice) if text]
    return Answer(
        "\n".join(lines + buttons.call_lines(call)),
        {PICTURE: picture},
        _alt_text(call, first),
        controls,
        "\n".join(small_print),
    )


def result_line(call: WrittenCall, first: Call) -> str:
    """Say what a call returns."""
    code = f"`{write_call(call.function, call.argument, _ROOM)}`"
    if not first.has_returned:
        return _("{call} raises **RecursionError**", call=code)
    return _("{call} returns **{value}**", call=code, value=write_value(first.result, _ROOM))


def size_line(first: Call) -> str:
    """Give the number of calls, and the most that are on the stack at once."""
    return ngettext(
        "{count} call, greatest depth {depth}",
        "{count} calls, greatest depth {depth}",
        first.size,
        depth=first.height,
    )


def folds_sentence() -> str:
    """Explain the counts in a picture that has no room for every call."""
    # Translators: the picture shows "+" and a number.
    return _("Too large to draw whole: +N counts the calls that are folded away.")


def overflow_sentence() -> str:
    """Say why a chain of calls failed."""
    return _(
        "Python lets about 1,000 calls wait at once. "
        "The textbook recursion fills that stack before it reaches its base case."
    )


def engine_sentence(function: str) -> str:
    """Say how the engine's collatz or find_min keeps its stack short."""
    if function == COLLATZ:
        return _(
            "The engine takes one step in a call, and then makes two calls. They form a tree, "
            "where only one branch waits at a time, so the depth never passes 50."
        )
    return _(
        "The engine splits the list in half, and finishes one half before it starts the other. "
        "Twice the items add only 1 to the depth."
    )


def choice_sentence(call: Call) -> str:
    """Say how a call of force_win got its value."""
    if call.is_base_case:
        if call.result == 0:
            return _("**Base case:** the game is drawn, so it returns 0.")
        mark, value = X if call.result == 1 else O, str(call.result)
        return _("**Base case:** {mark} has won, so it returns {value}.", mark=mark, value=value)
    mark = to_move(call.arguments[0])
    values = ", ".join(str(child.result) for child in call.children)
    choice = f"`{'max' if mark == X else 'min'}({values}) = {call.result}`"
    # Translators: {choice} is code, such as max(-1, 1, 0) = 1.
    return _("{mark} takes {choice}.", mark=mark, choice=choice)


def _search_lines(first: Call, best_line: Sequence[Call]) -> list[str]:
    lines = [
        choice_sentence(first),
        _("In minimax, 1 is a win for X, -1 a win for O, and 0 a draw."),
    ]
    boards = [call.arguments[0] for call in best_line]
    moves = [
        f"{to_move(before)}\N{NO-BREAK SPACE}{scenes.move_between(before, after)}"
        for before, after in pairwise(boards)
    ]
    if moves:
        lines.append(_("Best line: {moves}", moves=" → ".join(moves)))
    return lines


def _alt_text(call: WrittenCall, first: Call) -> str:
    code = write_call(call.function, call.argument, _ROOM)
    if call.function == FORCE_WIN:
        return _(
            "A tree of boards for {call}, each with its value. "
            "The levels take the max and the min in turn, and the first board gets {value}.",
            call=code,
            value=str(first.result),
        )
    if not first.has_returned:
        return _("A chain of calls that goes down from {call} to a RecursionError.", call=code)
    *_above, last = first.walk()
    return _(
        "A chain of calls that goes down from {call} to the base case, {last}. "
        "Values come back up, and the last is {value}.",
        call=code,
        last=write_call(call.function, last.arguments[0], _ROOM),
        value=write_value(first.result, _ROOM),
    )
