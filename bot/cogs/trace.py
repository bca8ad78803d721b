"""/trace, and its buttons."""

import re

import discord
from discord import app_commands, ui

from bot import replies
from bot.cogs.feature import PRIVATE, Buttons, Feature
from bot.jobs.trace import trace_job
from bot.languages import N_, current_locale, speaking
from bot.views import trace_buttons
from bot.views.answer import Answer
from bot.views.trace_buttons import Place


class Trace(Feature):
    """Watching a recursion."""

    def buttons(self) -> Buttons:
        """Claim the buttons of traces, and Show the calls."""
        return {trace_buttons.TRACE: self._click}

    @app_commands.command(description=N_("Watch a recursion, one call at a time."))
    @app_commands.describe(
        call=N_('Such as find_min([4, -2, 7]), collatz(5) or force_win("XOXOO--X-")'),
        private=PRIVATE,
    )
    async def trace(
        self, interaction: discord.Interaction, call: str, private: bool = False
    ) -> None:
        """Answer /trace."""
        answer = await self._page(interaction.user.id, call, Place())
        await replies.send_answer(interaction, answer, private=private)

    async def _click(self, interaction: discord.Interaction, button: re.Match[str]) -> None:
        call = button["call"] or trace_buttons.call_in(_text_of(interaction.message))
        place = Place(int(button["step"]), is_comparison=button["action"] == trace_buttons.COMPARE)
        if button["action"] == trace_buttons.SHOW or not _is_own_trace(interaction):
            replies.think_if_slow(interaction, private=True)
            answer = await self._page(interaction.user.id, call, place)
            await replies.send_answer(interaction, answer, private=True)
            return
        with speaking(current_locale() if replies.is_private(interaction) else button["locale"]):
            answer = await self._page(interaction.user.id, call, place)
            await replies.redraw_answer(interaction, answer)

    async def _page(self, person: int, call: str, place: Place) -> Answer:
        async with self.services.lanes.light.turn(person) as turn:
            return await turn.share(trace_job, call, place)


def _is_own_trace(interaction: discord.Interaction) -> bool:
    asked = interaction.message and interaction.message.interaction_metadata
    return replies.is_private(interaction) or bool(asked and asked.user.id == interaction.user.id)


def _text_of(message: discord.Message | None) -> str:
    parts = ui.LayoutView.from_message(message).walk_children() if message else []
    return "\n".join(part.content for part in parts if isinstance(part, ui.TextDisplay))
