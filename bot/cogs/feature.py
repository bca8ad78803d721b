"""What the cogs have in common."""

import re
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Protocol, TypeVar

import discord
from discord.ext import commands

from bot import replies
from bot.games.storage.database import Database
from bot.jobs.heavy import Heavy
from bot.lanes import Lane, Lanes
from bot.languages import N_
from bot.views.answer import Answer

T = TypeVar("T")
Buttons = dict[re.Pattern[str], Callable[[discord.Interaction, re.Match[str]], Awaitable[None]]]

PRIVATE = N_("Show the answer only to you")


class Bot(Protocol):
    """What a cog needs from the bot."""

    database: Database
    lanes: Lanes
    buttons: Buttons
    counts: Counter[str]
    started_at: int
    privacy_url: str

    def now(self) -> int:
        """Read the clock, in Unix seconds."""


class Feature(commands.Cog):
    """A group of commands and buttons, with access to the bot's database and lanes."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    @asynccontextmanager
    async def turn(
        self, interaction: discord.Interaction, *, private: bool, heavy: bool = False
    ) -> AsyncIterator[Lane]:
        """Wait for a turn in a lane, with "thinking" if it takes long.

        Download and upload inside the block, so that few files are in memory at once.
        """
        lane = self.bot.lanes.heavy if heavy else self.bot.lanes.light
        replies.think_if_slow(interaction, private=private)
        async with lane.turn(interaction.user.id):
            yield lane

    async def compute(
        self, interaction: discord.Interaction, job: Callable[[], T], *, private: bool
    ) -> T:
        """Run a small job in a worker process, for its result."""
        async with self.turn(interaction, private=private) as lane:
            return await lane.run(job)

    async def answer(
        self,
        interaction: discord.Interaction,
        job: Callable[[], Answer | Heavy],
        *,
        private: bool,
        heavy: bool = False,
    ) -> None:
        """Run a job in a worker process, and reply with its answer."""
        async with self.turn(interaction, private=private, heavy=heavy) as lane:
            result = await lane.run(job)
            if isinstance(result, Answer):
                return await replies.send_answer(interaction, result, private=private)
        return await self.answer(interaction, result.job, private=private, heavy=True)
