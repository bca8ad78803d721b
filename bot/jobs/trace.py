"""The work of /trace. Each press records the calls afresh, so a trace outlives any restart."""

from bot.lessons.catalogue import read_call
from bot.lessons.pages import page
from bot.lessons.their_calls import trace_theirs
from bot.views.answer import Answer
from bot.views.trace_buttons import Place, Subject


def trace_job(typed: str, place: Place) -> Answer:
    """Show one page of the trace of one of the engine's functions."""
    lesson, call = read_call(typed)
    return page(lesson, Subject(call.source), lesson.record(call), place)


def their_trace_job(source: str, subject: Subject, place: Place) -> Answer:
    """Show one page of the trace of someone's own code."""
    telling, first = trace_theirs(source, subject.call, is_judged=subject.is_judged)
    return page(telling, subject, first, place)
