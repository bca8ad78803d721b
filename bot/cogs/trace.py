"""/trace, and its buttons."""

import re
from functools import partial

import discord
from discord import app_commands, ui

from bot import replies
from bot.cogs.feature import PRIVATE, Feature
from bot.jobs.trace import trace_job
from bot.languages import N_, current_locale, speaking
from bot.views.trace import buttons


class Trace(Feature):
    """Watching a recursion."""

    async def cog_load(self) -> None:
        """Claim the buttons of traces, and Show the calls."""
        self.bot.buttons[buttons.TRACE] = self._click

    @app_commands.command(description=N_("Watch a recursion, one call at a time."))
    @app_commands.describe(
        call=N_('Such as find_min([4, -2, 7]), collatz(5) or force_win("XOXOO--X-")'),
        private=PRIVATE,
    )
    async def trace(
        self, interaction: discord.Interaction, call: str, private: bool = False
    ) -> None:
        """Answer /trace."""
        # In the same form as a click's job, or the stack would overflow one call later than there.
        job = partial(trace_job, call, 0, compare=False)
        await self.answer(interaction, job, private=private)

    async def _click(self, interaction: discord.Interaction, button: re.Match[str]) -> None:
        call = button["call"] or buttons.call_in(_text_of(interaction.message))
        compare = button["action"] == buttons.COMPARE
        job = partial(trace_job, call, int(button["step"]), compare=compare)
        if button["action"] == buttons.SHOW or not _is_own_trace(interaction):
            await self.answer(interaction, job, private=True)
            return
        await replies.acknowledge(interaction)
        is_private = replies.is_private(interaction)
        with speaking(current_locale() if is_private else button["locale"]):
            answer = await self.compute(interaction, job, private=is_private)
            await replies.redraw_answer(interaction, answer)


def _is_own_trace(interaction: discord.Interaction) -> bool:
    asked = interaction.message and interaction.message.interaction_metadata
    return replies.is_private(interaction) or bool(asked and asked.user.id == interaction.user.id)


def _text_of(message: discord.Message | None) -> str:
    parts = ui.LayoutView.from_message(message).walk_children() if message else []
    return "\n".join(part.content for part in parts if isinstance(part, ui.TextDisplay))
