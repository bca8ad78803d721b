"""The work of /trace. Each press records the calls afresh, so nothing is kept between presses."""

from collections.abc import Callable
from typing import Any

from bot.parsing.call import COLLATZ, FIND_MIN, FORCE_WIN, WrittenCall, parse_call
from bot.views.answer import Answer
from bot.views.trace.comparison import halving_answer, memory_answer, tree_of_steps_answer
from bot.views.trace.overview import overview_answer
from bot.views.trace.step import step_answer
from engine import collatz, textbook
from engine.tictactoe.board import open_slots
from engine.tictactoe.minimax import minimax, outcome
from engine.trace import (
    Call,
    last_step,
    record,
    record_halving,
    record_search,
    record_tree_of_steps,
    step_at,
)

_CHAINS: dict[str, Callable[[Any], object]] = {
    COLLATZ: textbook.collatz,
    FIND_MIN: textbook.find_min,
}


def trace_job(typed: str, step: int = 0, *, compare: bool = False) -> Answer:
    """Show a call's whole trace (step 0), one step of it, or the engine's version of it."""
    call = parse_call(typed)
    if call.function == FORCE_WIN:
        first = record_search(textbook.force_win, call.argument, cache=False)
    else:
        first = record(_CHAINS[call.function], call.argument)
    if compare:
        return _compare(call, step, first)
    if step:  # where the stack overflows can differ a little from one host to the next
        return step_answer(call, step_at(first, min(step, last_step(first))))
    return overview_answer(call, first, _best_line(first) if call.function == FORCE_WIN else [])


def _best_line(first: Call) -> list[Call]:
    """Follow the best moves to the end: of those with the same value, the fastest win."""
    line = [first]
    while line[-1].children:
        board = line[-1].arguments[0]
        ranks = [outcome(board, slot).rank() for slot in open_slots(board)]
        line.append(line[-1].children[ranks.index(max(ranks))])
    return line


def _compare(call: WrittenCall, step: int, first: Call) -> Answer:
    if call.function == FIND_MIN:
        return halving_answer(call, step, first, record_halving(call.argument))
    if call.function == COLLATZ:
        sequence, engine = collatz(call.argument), record_tree_of_steps(call.argument)
        drawn = record_tree_of_steps(call.argument, len(sequence).bit_length())
        return tree_of_steps_answer(call, step, first, engine, sequence, drawn)
    engine = record_search(minimax, call.argument, cache=True)
    cached = record_search(textbook.force_win, call.argument, cache=True)
    return memory_answer(call, step, first, engine, cached, _largest_repeat(cached))


def _largest_repeat(cached: Call) -> list[list[Call]]:
    """Find two lines of calls that reach one board: where memory saves most, nearest the top."""
    lines = [[cached]]
    while lines:
        lines = [[*line, child] for line in lines for child in line[-1].children]
        solved = {line[-1].arguments: line for line in lines if not line[-1].is_remembered}
        pairs = [[solved[line[-1].arguments], line] for line in lines if line[-1].is_remembered]
        if pairs:
            return max(pairs, key=lambda pair: pair[0][-1].size)
    return []
