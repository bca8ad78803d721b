"""What the cogs have in common."""

from typing import TYPE_CHECKING

from discord.ext import commands

if TYPE_CHECKING:
    from bot.app import Basecase

PRIVATE = "Show the answer only to you"


class Feature(commands.Cog):
    """A group of commands and buttons, with access to the bot's database and lanes."""

    def __init__(self, bot: "Basecase") -> None:
        self.bot = bot
