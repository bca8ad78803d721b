"""/collatz."""

from functools import partial

import discord
from discord import app_commands

from bot.cogs.feature import PRIVATE, Feature
from bot.jobs.collatz import typed_collatz_job
from bot.languages import N_


class Collatz(Feature):
    """The Collatz sequence."""

    @app_commands.command(
        description=N_("Follow a number to 1: halve it if even, triple it and add 1 if odd.")
    )
    @app_commands.describe(
        n=N_("A whole number, such as 27, -7 or 2^100-1, or a range, such as 1..1000"),
        private=PRIVATE,
    )
    async def collatz(
        self, interaction: discord.Interaction, n: str, private: bool = False
    ) -> None:
        """Answer /collatz."""
        await self.answer(interaction, partial(typed_collatz_job, n), private=private)
