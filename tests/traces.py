"""A trace's pages, without a bot."""

from bot.jobs.trace import trace_job
from bot.views.trace_buttons import Place


def trace_page(call, step=0, compare=False):
    return trace_job(call, Place(step, compare))
