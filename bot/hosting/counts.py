"""One line of counts an hour, so that a host can see that the bot is used, and how it fares."""

import logging
from collections import Counter
from typing import Any

from discord.ext import tasks

log = logging.getLogger(__name__)

_COUNTED = ("commands", "games", "refusals", "errors")


def hourly_log(counts: Counter[str]) -> tasks.Loop[Any]:
    """Make a loop that logs the counts and sets them back to zero."""

    @tasks.loop(hours=1)
    async def loop() -> None:
        if loop.current_loop:  # the first round comes at once, with nothing to tell
            log.info("In the last hour: %s.", ", ".join(f"{n} {counts[n]}" for n in _COUNTED))
            counts.clear()

    return loop
