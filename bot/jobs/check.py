"""The work of /check."""

from bot.checking.check import check
from bot.views.answer import Answer
from bot.views.check import report_text
from bot.views.check_buttons import check_controls


def check_job(source: str, program_id: int) -> Answer:
    """Check some code, whose buttons will find it under an id."""
    report = check(source)
    return Answer(report_text(report), controls=check_controls(report, program_id))
