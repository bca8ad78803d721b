"""What a hosted bot does by the clock."""

import logging
from contextlib import suppress

from discord.ext import commands, tasks

from bot.errors import StorageError
from bot.services import Services

log = logging.getLogger(__name__)

_COUNTED = ("commands", "games", "refusals", "errors")


class Chores(commands.Cog):
    """Logs how the bot fares, and keeps its duels' clock in step with other processes'."""

    def __init__(self, services: Services, *, has_other_processes: bool) -> None:
        self._services, self._has_other_processes = services, has_other_processes

    async def cog_load(self) -> None:
        """Begin."""
        self._log_counts.start()
        if self._has_other_processes:
            self._agree_on_the_clock.start()

    async def cog_unload(self) -> None:
        """Stop."""
        self._log_counts.cancel()
        self._agree_on_the_clock.cancel()

    @tasks.loop(hours=1)
    async def _log_counts(self) -> None:
        counts = self._services.counts
        if self._log_counts.current_loop:  # the first round comes at once, with nothing to tell
            log.info("In the last hour: %s.", ", ".join(f"{n} {counts[n]}" for n in _COUNTED))
            counts.clear()

    @tasks.loop(seconds=2)
    async def _agree_on_the_clock(self) -> None:
        """Keep the deadlines on boards true while other processes come and go."""
        with suppress(StorageError):  # players' requests will log the cause
            await self._services.games.clock.agree()
