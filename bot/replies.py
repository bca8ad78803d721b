"""Answering an interaction. Everything goes through its token, so no channel access is needed."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import discord
from discord import ui

from bot.views.answer import Answer
from bot.views.layout import answer_message

Files = Mapping[str, bytes]

_ALREADY_ACKNOWLEDGED = 40060  # seen when discord.py retries a call that had in fact arrived
_TOO_LARGE = 413
_PATIENCE_SECONDS = 1.0
_QUICK_TO_UPLOAD_BYTES = 100_000  # Discord's three seconds include the upload


@dataclass
class _Delay:
    """How an interaction is being kept alive until its reply is ready."""

    timer: asyncio.TimerHandle | None = None
    call: asyncio.Task[None] | None = None  # the one that tells Discord to wait
    shows_thinking: bool = False


async def send(
    interaction: discord.Interaction,
    view: ui.LayoutView,
    *,
    private: bool = False,
    files: Files | None = None,
    ping: int | None = None,
) -> discord.InteractionCallbackResponse | None:
    """Reply with a new message, or replace "thinking" with it.

    Returns:
        Discord's account of the message, if it was the first response.
    """
    delay = await _settle(interaction, _is_large(files), thinking=True, private=private)
    if not delay.call and not interaction.response.is_done():
        mentions = discord.AllowedMentions(users=[discord.Object(ping)] if ping else False)
        with _unless_acknowledged(), _uploads(files) as uploads:
            return await interaction.response.send_message(
                view=view, files=uploads, ephemeral=private, allowed_mentions=mentions
            )
    with _uploads(files) as uploads:
        # After a click the original response may be the board, which must not be overwritten.
        if delay.shows_thinking or (interaction.message is None and not private):
            await interaction.edit_original_response(view=view, attachments=uploads)
        else:
            await interaction.followup.send(view=view, files=uploads, ephemeral=private)
    return None


async def redraw(
    interaction: discord.Interaction, view: ui.LayoutView, *, files: Files | None = None
) -> None:
    """Answer a click by replacing the message that was clicked, its files too."""
    delay = await _settle(interaction, _is_large(files), thinking=False)
    if not delay.call:
        with _unless_acknowledged(), _uploads(files) as uploads:
            await interaction.response.edit_message(view=view, attachments=uploads)
            return
    with _uploads(files) as uploads:
        await interaction.edit_original_response(view=view, attachments=uploads)


async def send_answer(interaction: discord.Interaction, answer: Answer, *, private: bool) -> None:
    """Reply with a result."""
    await _deliver(interaction, answer, partial(send, interaction, private=private))


async def redraw_answer(interaction: discord.Interaction, answer: Answer) -> None:
    """Replace the message that was clicked with a result."""
    await _deliver(interaction, answer, partial(redraw, interaction))


def think_if_slow(interaction: discord.Interaction, *, private: bool) -> None:
    """Show "thinking" if no reply comes soon, which turns three seconds into fifteen minutes.

    It is put off because, once it shows, a refusal can no longer be made private.
    """
    delay = _delay_of(interaction)
    delay.timer = delay.timer or asyncio.get_running_loop().call_later(
        _PATIENCE_SECONDS, _ask_to_wait, interaction, True, private
    )


async def acknowledge(interaction: discord.Interaction) -> None:
    """Tell Discord that a click was heard, and that its message will be redrawn."""
    await _settle(interaction, True, thinking=False)


def is_private(interaction: discord.Interaction) -> bool:
    """Say whether the clicked message is one that only its reader can see."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def _deliver(
    interaction: discord.Interaction, answer: Answer, show: Callable[..., Awaitable[object]]
) -> None:
    """Show an answer with its files, or its text alone where files cannot go."""
    # Permissions exist only in servers.
    allowed = interaction.guild_id is None or interaction.app_permissions.attach_files
    fit = all(len(data) <= interaction.filesize_limit for data in answer.files.values())
    if answer.files and allowed and fit:
        try:
            await show(answer_message(answer), files=answer.files)
            return
        except discord.HTTPException as error:
            if not isinstance(error, discord.Forbidden) and error.status != _TOO_LARGE:
                raise
    await show(answer_message(answer.without_files()))


def _delay_of(interaction: discord.Interaction) -> _Delay:
    delay: _Delay = interaction.extras.setdefault(_Delay, _Delay())
    return delay


def _ask_to_wait(interaction: discord.Interaction, thinking: bool, private: bool) -> None:
    async def call() -> None:
        with _unless_acknowledged():
            await interaction.response.defer(thinking=thinking, ephemeral=private)

    delay = _delay_of(interaction)
    if not delay.call and not interaction.response.is_done():
        delay.call, delay.shows_thinking = asyncio.create_task(call()), thinking


async def _settle(
    interaction: discord.Interaction, needs_time: bool, *, thinking: bool, private: bool = False
) -> _Delay:
    """Stop the timer, and let any call to wait finish: only one response can be the first."""
    delay = _delay_of(interaction)
    if delay.timer:
        delay.timer.cancel()
    if needs_time:
        _ask_to_wait(interaction, thinking, private)
    if delay.call:
        try:
            await delay.call
        except Exception:  # it did not arrive, so an apology can still be the first response
            delay.call, delay.shows_thinking = None, False
            raise
    return delay


def _is_large(files: Files | None) -> bool:
    return sum(map(len, (files or {}).values())) > _QUICK_TO_UPLOAD_BYTES


@contextmanager
def _uploads(files: Files | None) -> Iterator[list[discord.File]]:
    """Wrap files for one call. Closing them frees their bytes without waiting for a collection."""
    buffers = {name: io.BytesIO(data) for name, data in (files or {}).items()}
    try:
        yield [discord.File(buffer, name) for name, buffer in buffers.items()]
    finally:
        for buffer in buffers.values():
            io.BytesIO.close(buffer)  # discord.py replaces the object's own close


@contextmanager
def _unless_acknowledged() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
