"""What the cogs have in common."""

from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.games.service import Request

if TYPE_CHECKING:
    from bot.app import Basecase

PRIVATE = "Show the answer only to you"


class Feature(commands.Cog):
    """A group of commands and buttons, with access to the bot's database and lanes."""

    def __init__(self, bot: "Basecase") -> None:
        self.bot = bot

    def request(self, interaction: discord.Interaction) -> Request:
        """Describe an interaction that may start a game."""
        channel_id = interaction.channel_id or 0  # None only in a kind that discord.py lacks
        return Request(interaction.id, channel_id, interaction.user.id, self.bot.now())
