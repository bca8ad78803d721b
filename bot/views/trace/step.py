"""One step of a trace: the picture so far, the stack, and what just happened."""

from bot.languages import _
from bot.parsing.call import COLLATZ, FIND_MIN, FORCE_WIN, WrittenCall
from bot.views.answer import Answer, Control
from bot.views.pictures.canvas import BLUE
from bot.views.pictures.chain import draw_chain
from bot.views.pictures.tree import draw_tree
from bot.views.trace import buttons, scenes
from bot.views.trace.code import write_call, write_number, write_value
from bot.views.trace.overview import PICTURE, ROOM, choice_sentence, overflow_sentence
from engine.tictactoe.board import to_move
from engine.trace import Call, Step, ending, last_step

_COLUMNS = 26  # of code, on a narrow phone
_MOST_FRAMES = 10  # a game of tic-tac-toe is never deeper
_FIRST_FRAMES, _LAST_FRAMES = 2, 4  # what is left of a deeper stack


def step_answer(call: WrittenCall, step: Step) -> Answer:
    """Show a call beginning or ending."""
    first, last = step.stack[0], last_step(step.stack[0])
    place = _(
        "Step {step} of {steps}, at depth {depth}",
        step=step.number,
        steps=last,
        depth=len(step.stack),
    )
    if call.function == FORCE_WIN:
        picture = draw_tree(scenes.search_at(step), BLUE)
    else:
        picture = draw_chain(scenes.chain(call.function, first, step))
    alt_text = _(
        "The calls so far, and the values that have come back. The current call is {call}.",
        call=write_call(call.function, step.stack[-1].arguments[0], ROOM),
    )
    return Answer(
        "\n".join([f"**{place}**", *buttons.call_lines(call)]),
        {PICTURE: picture},
        alt_text,
        _controls(call, step, last),
        f"```python\n{_stack(call.function, step)}\n```\n{_sentence(call.function, step)}",
    )


def _controls(call: WrittenCall, step: Step, last: int) -> tuple[Control, ...]:
    running = -1 if step.is_beginning or step.number == last else -2  # a return wakes the caller
    finish = ending(step.stack[running], step.beginnings[running])
    return buttons.step_controls(call, step.number, finish, last)


def _stack(function: str, step: Step) -> str:
    """Write each waiting call under the one that made it."""
    frames: list[Call | None] = list(step.stack)
    if len(frames) > _MOST_FRAMES:
        frames[_FIRST_FRAMES:-_LAST_FRAMES] = [None]
    indent = "  " if step.stack[0].height <= 6 and function != FORCE_WIN else " "
    lines = []
    for level, frame in enumerate(frames):
        margin = indent * level
        if frame:
            lines.append(margin + write_call(function, frame.arguments[0], _COLUMNS - len(margin)))
        else:
            lines.append(f"{margin}...  # +{len(step.stack) - _FIRST_FRAMES - _LAST_FRAMES}")
    if not step.is_beginning:
        current, margin = step.stack[-1], indent * len(frames)
        if current.has_returned:
            value = write_value(current.result, _COLUMNS - len(f"{margin}return "))
            lines.append(f"{margin}return {value}")
        else:
            lines.append(f"{margin}RecursionError")
    return "\n".join(lines)


def _sentence(function: str, step: Step) -> str:
    current = step.stack[-1]
    if step.number == 1:
        return _("The first call begins.")
    if step.is_beginning:
        return _why_it_was_called(function, step.stack[-2], current)
    if not current.has_returned:
        return overflow_sentence()
    return choice_sentence(current) if function == FORCE_WIN else _what_returns(function, current)


def _why_it_was_called(function: str, caller: Call, callee: Call) -> str:
    before, after = caller.arguments[0], callee.arguments[0]
    if function == FIND_MIN:
        item = write_number(before[0])
        return _("The caller keeps {item}, and waits for the minimum of the rest.", item=item)
    if function == COLLATZ:
        n = write_number(before)
        if before % 2:
            code = f"`collatz(3 * {n} + 1)`"
            return _("{n} is odd, so its call waits for {call}.", n=n, call=code)
        return _("{n} is even, so its call waits for {call}.", n=n, call=f"`collatz({n} // 2)`")
    return _(
        "{mark} tries index {index}, and waits for the value of that board.",
        mark=to_move(before),
        index=scenes.move_between(before, after),
    )


def _what_returns(function: str, call: Call) -> str:
    argument = call.arguments[0]
    if function == COLLATZ:
        if call.is_base_case:
            return _("**Base case:** `n` is 1, so it returns `[1]`.")
        n = write_number(argument)
        return _("It puts {n} in front of the list that came back, and returns that.", n=n)
    value = write_number(call.result)
    if call.is_base_case:
        return _("**Base case:** one item, so it returns {value}.", value=value)
    choice = f"`min({write_number(argument[0])}, {write_number(call.children[0].result)})`"
    # Translators: {choice} is code, such as min(4, -2).
    return _("{choice} is {value}, so it returns that.", choice=choice, value=value)
