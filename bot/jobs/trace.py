"""The work of /trace. Each press records the calls afresh, so a trace outlives any restart."""

from bot.lessons.catalogue import read_call
from bot.lessons.pages import page
from bot.views.answer import Answer
from bot.views.trace_buttons import Place


def trace_job(typed: str, place: Place) -> Answer:
    """Show one page of a call's trace."""
    lesson, call = read_call(typed)
    return page(lesson, call.source, lesson.record(call), place)
