"""The textbook's calls beside the engine's."""

from collections.abc import Sequence

from bot.languages import _, ngettext
from bot.parsing.call import WrittenCall
from bot.views.answer import Answer
from bot.views.pictures.canvas import BLUE
from bot.views.pictures.tree import Node, draw_tree
from bot.views.trace import buttons, scenes
from bot.views.trace.code import write_value
from bot.views.trace.overview import PICTURE, ROOM, engine_sentence, folds_sentence, size_line
from engine.trace import Call


def halving_answer(call: WrittenCall, step: int, textbook: Call, engine: Call) -> Answer:
    """Compare the two ways to find a minimum."""
    lines = [_engine_result(call, engine.result), *_sizes(textbook, engine)]
    key = _("A tree of calls. Each shows its part of the list, and below it that part's minimum.")
    return _answer(call, step, lines, scenes.halves(engine), key, engine_sentence(call.function))


def tree_of_steps_answer(
    call: WrittenCall, step: int, textbook: Call, engine: Call, sequence: list[int], drawn: Call
) -> Answer:
    """Compare the two ways to list a sequence. `drawn` has the fewest levels that hold it."""
    lines = [_engine_result(call, sequence), *_sizes(textbook, engine)]
    key = _(
        "A tree of calls. Each shows the term that it starts from, and the number of its step. "
        "To show the shape, it is run here with `levels={levels}` in place of 50.",
        levels=drawn.arguments[-1],
    )
    lines.append("- " + _("In the picture: {size}", size=size_line(drawn)))
    return _answer(
        call, step, lines, scenes.tree_of_steps(drawn), key, engine_sentence(call.function)
    )


def memory_answer(
    call: WrittenCall,
    step: int,
    textbook: Call,
    engine: Call,
    cached: Call,
    repeat: Sequence[Sequence[Call]],
) -> Answer:
    """Show what a cache saves. `repeat` is two lines of calls that reach one board, or none."""
    saved = textbook.size - cached.size
    without, with_engine = _sizes(textbook, engine)
    lines = [
        ngettext("Memory saves **{count} call**", "Memory saves **{count} calls**", saved),
        without,
        "- " + _("With `@cache`: {size}", size=size_line(cached)),
        with_engine,
    ]
    if saved:
        lesson = _(
            "`@cache` answers a board that comes up again, which saves the calls below it. The "
            "engine also stops at a winning move, and takes a board upside down as the same."
        )
    else:
        lesson = _(
            "`@cache` saves the calls below a board that comes up again, and this tree is too "
            "small to have any. Try {example}.",
            example='`force_win("X---O----")`',
        )
    if saved:
        key = ngettext(
            "Two orders of moves reach one board. The second time, `@cache` saves {count} call.",
            "Two orders of moves reach one board. The second time, `@cache` saves {count} calls.",
            _same_call(textbook, repeat[-1]).size - 1,
        )
    elif repeat:
        key = _(
            "Two orders of moves reach one board, but that game is over: no calls are below it."
        )
    else:
        key = _("A tree of boards, in which none comes up twice.")
    return _answer(call, step, lines, scenes.memory(cached, repeat), key, lesson)


def _same_call(first: Call, line: Sequence[Call]) -> Call:
    """Follow a line of calls from another record down this one."""
    for call in line[1:]:
        first = next(child for child in first.children if child.arguments == call.arguments)
    return first


def _engine_result(call: WrittenCall, result: object) -> str:
    return _(
        "The engine's {function} returns **{value}**",
        function=f"`{call.function}`",
        value=write_value(result, ROOM),
    )


def _sizes(textbook: Call, engine: Call) -> list[str]:
    size = size_line(textbook) if textbook.has_returned else "`RecursionError`"
    return [
        # Translators: the function as a textbook writes it. {size} is "3 calls, greatest depth 3".
        "- " + _("Textbook: {size}", size=size),
        # Translators: the bot's own version of the function.
        "- " + _("Engine: {size}", size=size_line(engine)),
    ]


def _answer(
    call: WrittenCall, step: int, lines: list[str], tree: Node, key: str, lesson: str
) -> Answer:
    small_print = [key, folds_sentence()] if scenes.has_folds(tree) else [key]
    return Answer(
        "\n".join(lines + buttons.call_lines(call)),
        {PICTURE: draw_tree(tree, BLUE)},
        key.replace("`", ""),
        buttons.back_to(call, step),
        "\n".join([lesson, *(f"-# {text}" for text in small_print)]),
    )
