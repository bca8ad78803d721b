"""The buttons of a trace. An id that was once sent must be understood for ever.

An id is `trace:ACTION:STEP:LOCALE:CALL`. It names the step to show, not a direction, so a double
tap shows the same step twice. Step 0 is the whole trace. CALL is Python without spaces; where that
is too long it is left empty, and the message holds the call on a line of its own.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.languages import _, current_locale
from bot.parsing.call import without_spaces
from bot.text import Exact, python_list
from bot.views.answer import Control

SHOW, BACK, NEXT, SKIP, COMPARE, START = "show", "back", "next", "skip", "compare", "start"
TRACE = re.compile(
    rf"trace:(?P<action>{SHOW}|{BACK}|{NEXT}|{SKIP}|{COMPARE}|{START})"
    r":(?P<step>\d{1,7}):(?P<locale>[\w-]{0,8}):(?P<call>.*)"
)
LONGEST_CALL = 500  # characters; a longer call gets no buttons

_LONGEST_ID = 100
_ROOM_IN_ID = _LONGEST_ID - len("trace:compare:1234567:12345678:")
_CALL_LINE = re.compile(r"^-# `(\w+\([^`]*\))`$", re.MULTILINE)


class Place(NamedTuple):
    """A page of a trace."""

    step: int = 0  # 0 is the whole trace
    is_comparison: bool = False


def show_collatz(n: int) -> tuple[Control, ...]:
    """Offer Show the calls for a start, if it is positive and small enough."""
    return _show(f"collatz({n})") if 0 < n < 10**_LONGEST_ID else ()


def show_find_min(values: Sequence[Exact]) -> tuple[Control, ...]:
    """Offer Show the calls for a list, if it is small enough."""
    return _show(f"find_min({python_list(values)})") if 0 < len(values) < _LONGEST_ID else ()


def show_force_win(board: str) -> tuple[Control, ...]:
    """Offer Show the calls for a position."""
    return _show(f'force_win("{board}")')


def can_have_buttons(call: str) -> bool:
    """Say whether a message can hold a call, so that a click brings it back."""
    return 0 < len(call) <= LONGEST_CALL


def step_controls(call: str, step: int, finish: int, last: int) -> tuple[Control, ...]:
    """Make the buttons of a step. They are always the same five, so that Next stays in its place.

    Args:
        call: What is being traced.
        step: The step that is shown.
        finish: The step at which the running call ends.
        last: The trace's last step.
    """
    return (
        Control(_("Back"), _id(call, BACK, max(step - 1, 0)), step > 0),
        Control(_("Next"), _id(call, NEXT, min(step + 1, last)), step < last),
        # Translators: a button that jumps to where the current call returns.
        Control(_("Skip"), _id(call, SKIP, min(finish, last)), step < last),
        Control(_("Compare"), _id(call, COMPARE, step)),
        Control(_("Start over"), _id(call, START, 0), step > 0),
    )


def back_to(call: str, step: int) -> tuple[Control, ...]:
    """Make the button that leaves a comparison."""
    return (Control(_("Back"), _id(call, BACK, step)),)


def call_lines(call: str) -> list[str]:
    """Write the line that holds a call for its buttons, if they need one."""
    return [f"-# `{call}`"] if can_have_buttons(call) and not _fits_in_id(call) else []


def call_in(text: str) -> str:
    """Read back the call that `call_lines` wrote in a message."""
    found = _CALL_LINE.search(text)
    return found[1] if found else ""


def _id(call: str, action: str, step: int) -> str:
    code = without_spaces(call) if _fits_in_id(call) else ""
    return f"trace:{action}:{step}:{current_locale()}:{code}"


def _show(call: str) -> tuple[Control, ...]:
    button_id = f"trace:{SHOW}:0::{without_spaces(call)}"
    if len(button_id) > _LONGEST_ID:
        return ()
    # Translators: a button that shows the function calls behind an answer.
    return (Control(_("Show the calls"), button_id),)


def _fits_in_id(call: str) -> bool:
    return len(without_spaces(call)) <= _ROOM_IN_ID
