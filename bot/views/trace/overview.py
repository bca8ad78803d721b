"""A whole trace: its result, its size and its picture."""

from collections.abc import Sequence
from itertools import pairwise

from bot.languages import _, ngettext
from bot.parsing.call import COLLATZ, FORCE_WIN, WrittenCall
from bot.views.answer import Answer
from bot.views.pictures.chain import draw_chain
from bot.views.pictures.tree import draw_tree
from bot.views.trace import buttons, scenes
from bot.views.trace.code import write_call, write_value
from engine.tictactoe.board import O, X, to_move
from engine.trace import Call, last_step

PICTURE = "trace.png"
ROOM = 60  # characters, for a call or a value in a sentence


def overview_answer(call: WrittenCall, first: Call, best_line: Sequence[Call]) -> Answer:
    """Describe all the calls. `best_line` is empty but for force_win."""
    lines, key = [_result_line(call, first), size_line(first)], []
    if call.function == FORCE_WIN:
        tree = scenes.whole_search(first, best_line)
        picture, has_folds = draw_tree(tree), scenes.has_folds(tree)
        lines += [choice_sentence(first), *_best_moves(best_line)]
        key.append(
            _(
                "In minimax, 1 is a win for X, -1 a win for O, and 0 a draw. Gold is the best "
                "line, and green a base case. Moves are indexes, 0–8."
            )
        )
    else:
        links = scenes.chain(call.function, first, None)
        picture, has_folds = draw_chain(links), any(link.is_fold for link in links)
        if first.has_returned:
            key.append(
                _(
                    "In a recursion, arguments go down and values come back up. "
                    "Green is the base case."
                )
            )
    if has_folds:
        key.append(folds_sentence())

    caption = [f"-# {text}" for text in (*key, _advice(call))]
    if not first.has_returned:
        lines.append(overflow_sentence())
        caption.insert(0, engine_sentence(call.function))
    last = last_step(first)
    return Answer(
        "\n".join(lines + buttons.call_lines(call)),
        {PICTURE: picture},
        _alt_text(call, first),
        buttons.step_controls(call, 0, last, last) if buttons.can_have_buttons(call) else (),
        "\n".join(caption),
    )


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


def _result_line(call: WrittenCall, first: Call) -> str:
    code = f"`{write_call(call.function, call.argument, ROOM)}`"
    if not first.has_returned:
        return _("{call} raises **RecursionError**", call=code)
    return _("{call} returns **{value}**", call=code, value=write_value(first.result, ROOM))


def _best_moves(best_line: Sequence[Call]) -> list[str]:
    boards = [call.arguments[0] for call in best_line]
    moves = [
        f"{to_move(before)}\N{NO-BREAK SPACE}{scenes.move_between(before, after)}"
        for before, after in pairwise(boards)
    ]
    # Translators: the moves of perfect play, such as "X 5 → O 8".
    return [_("Best line: {moves}", moves=" → ".join(moves))] if moves else []


def _advice(call: WrittenCall) -> str:
    if buttons.can_have_buttons(call):
        # Translators: the words in bold are the labels of buttons.
        return _(
            "**Next** takes one call or return at a time. **Skip** finishes a call. "
            "**Compare** shows the engine's own version."
        )
    return _(
        "This call has no buttons, because it takes over {limit} characters to write out. "
        "`/min` and `/collatz` run the engine's own versions at this size.",
        limit=buttons.LONGEST_CALL,
    )


def _alt_text(call: WrittenCall, first: Call) -> str:
    code = write_call(call.function, call.argument, ROOM)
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
        last=write_call(call.function, last.arguments[0], ROOM),
        value=write_value(first.result, ROOM),
    )
