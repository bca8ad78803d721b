"""/stats, /forget and /help."""

import re

import discord
from discord import app_commands

from bot import button_ids, replies
from bot.cogs.feature import Feature
from bot.errors import Refusal
from bot.games import service
from bot.games.store import Store
from bot.views.people import forget_question, forget_result, help_message, stats_message


class People(Feature):
    """A person's record, their data, and finding their way."""

    async def cog_load(self) -> None:
        """Claim the buttons of /forget."""
        self.bot.buttons[button_ids.FORGET] = self._answer_forget

    @app_commands.command()
    @app_commands.describe(player="Whose record to show. The default is yours")
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        """See wins, draws and losses at tic-tac-toe."""
        person = player or interaction.user
        if person.bot:
            raise Refusal("Bots have no record. Name a person, or see your own with `/stats`.")
        record = await self.bot.database.run(Store.record, person.id)
        await replies.send(interaction, stats_message(person.display_name, record))

    @app_commands.command()
    async def forget(self, interaction: discord.Interaction) -> None:
        """Erase your games and your record."""
        await replies.send(interaction, forget_question(), private=True)

    @app_commands.command(name="help")
    async def show_help(self, interaction: discord.Interaction) -> None:
        """See every command, with an example."""
        await replies.send(interaction, help_message(), private=True)

    async def _answer_forget(self, interaction: discord.Interaction, button: re.Match[str]) -> None:
        confirmed, database = button["answer"] == "yes", self.bot.database
        if confirmed and await database.run(service.forget, interaction.user.id, self.bot.now()):
            await database.scrub()
        await replies.redraw(interaction, forget_result(erased=confirmed))
