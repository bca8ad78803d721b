"""Nobody loses a duel because the bot was down: every clock restarts when it comes back.

That moment is `started_at`. Processes agree on it through the database.
"""

from contextlib import suppress
from typing import Any

from discord.ext import tasks

from bot.cogs.feature import Bot
from bot.errors import StorageError
from bot.games.storage.store import Store

_STARTED_AT = "started_at"


async def agree_on_start(bot: Bot) -> None:
    """Give the database this process's `started_at`, or take its own if that is later."""
    known = bot.started_at
    agreed = await bot.database.run(_latest_start, known, bot.now())
    if bot.started_at == known:  # or else it has just moved, and is shared next time
        bot.started_at = agreed


def keep_agreeing(bot: Bot) -> tasks.Loop[Any]:
    """Make a loop that keeps the deadlines on boards true while other processes come and go."""

    @tasks.loop(seconds=2)
    async def loop() -> None:
        with suppress(StorageError):  # players' requests will log the cause
            await agree_on_start(bot)

    return loop


def _latest_start(store: Store, own: int, now: int) -> int:
    stored = store.fact(_STARTED_AT)
    latest = min(max(stored, own), now)  # a computer's clock may have been years ahead
    if latest != stored:
        store.set_fact(_STARTED_AT, latest)
    return latest
