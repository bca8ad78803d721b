"""Answering an interaction. Everything goes through its token, so no channel access is needed."""

import io
from collections.abc import Mapping

import discord
from discord import ui

from bot.views.answer import Answer
from bot.views.layout import answer_message

_ALREADY_ACKNOWLEDGED = 40060  # seen when discord.py retries a call that had in fact arrived
_TOO_LARGE = 413
_THINKING = "thinking"


async def send(
    interaction: discord.Interaction,
    view: ui.LayoutView,
    *,
    private: bool = False,
    files: Mapping[str, bytes] | None = None,
    ping: int | None = None,
) -> bool:
    """Reply with a new message, or replace "thinking" with it.

    Returns:
        Whether Discord made the message private, which it may do unasked.
    """

    def uploads() -> list[discord.File]:  # a File can be sent only once
        return [discord.File(io.BytesIO(data), name) for name, data in (files or {}).items()]

    if not interaction.response.is_done() and _THINKING not in interaction.extras:
        mentions = discord.AllowedMentions(users=[discord.Object(ping)] if ping else False)
        try:
            sent = await interaction.response.send_message(
                view=view, files=uploads(), ephemeral=private, allowed_mentions=mentions
            )
            return sent.is_ephemeral()
        except discord.HTTPException as error:
            _raise_unless_acknowledged(error)
    # After a click the original response may be the board, which must not be overwritten.
    if _THINKING in interaction.extras or (interaction.message is None and not private):
        await interaction.edit_original_response(view=view, attachments=uploads())
    else:
        await interaction.followup.send(view=view, files=uploads(), ephemeral=private)
    return private


async def send_answer(interaction: discord.Interaction, answer: Answer, *, private: bool) -> None:
    """Reply with a result and its files, or with the text alone where files cannot go."""
    # Permissions exist only in servers.
    allowed = interaction.guild_id is None or interaction.app_permissions.attach_files
    fit = all(len(data) <= interaction.filesize_limit for data in answer.files.values())
    if answer.files and allowed and fit:
        try:
            await send(interaction, answer_message(answer), private=private, files=answer.files)
            return
        except discord.HTTPException as error:
            if not isinstance(error, discord.Forbidden) and error.status != _TOO_LARGE:
                raise
    await send(interaction, answer_message(answer.without_files()), private=private)


async def redraw(interaction: discord.Interaction, view: ui.LayoutView) -> None:
    """Answer a click by replacing the message that was clicked."""
    try:
        await interaction.response.edit_message(view=view)
    except discord.HTTPException as error:
        _raise_unless_acknowledged(error)
        await interaction.edit_original_response(view=view)


async def think(interaction: discord.Interaction, *, private: bool) -> None:
    """Show "thinking", which turns Discord's three seconds into fifteen minutes."""
    if _THINKING in interaction.extras:
        return
    try:
        await interaction.response.defer(thinking=True, ephemeral=private)
    except discord.HTTPException as error:
        _raise_unless_acknowledged(error)
    interaction.extras[_THINKING] = True


def is_private(interaction: discord.Interaction) -> bool:
    """Say whether the clicked message is one that only its reader can see."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def _raise_unless_acknowledged(error: discord.HTTPException) -> None:
    if error.code != _ALREADY_ACKNOWLEDGED:
        raise error
