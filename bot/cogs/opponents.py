"""Who can be challenged, and where."""

import asyncio

import aiohttp
import discord

from bot.errors import Refusal

_ELSEWHERE = "Challenge them in a server channel that you share, or play me with `/tictactoe`."
CANNOT_POST = f"Discord shows my replies here only to you, so they can't see a board. {_ELSEWHERE}"


async def check_opponent(
    interaction: discord.Interaction, opponent: discord.User | discord.Member
) -> None:
    """Refuse a duel that could not be played."""
    if opponent == interaction.user:
        raise Refusal("You can't challenge yourself. Name a friend, or play me with `/tictactoe`.")
    if opponent.bot:
        raise Refusal(
            "Other bots can't press buttons. Name a person, or play me with `/tictactoe`."
        )
    if not await _can_see(interaction, opponent):
        raise Refusal(f"That person can't see this channel, or a board in it. {_ELSEWHERE}")


async def _can_see(interaction: discord.Interaction, person: discord.User | discord.Member) -> bool:
    """Say no only where Discord shows it. A wrong yes just leaves a challenge to lapse."""
    channel = interaction.channel
    if interaction.guild_id is None:
        if not interaction.context.private_channel:  # a DM with the bot itself
            return False
        known = getattr(channel, "recipients", [])
        return not known or person in known
    if not isinstance(person, discord.Member):  # not in this server
        return False
    permissions = person.resolved_permissions
    if permissions is None and isinstance(channel, discord.abc.GuildChannel):
        permissions = channel.permissions_for(person)
    if permissions is None:
        return True
    if isinstance(channel, discord.Thread) and channel.is_private():
        is_inside = permissions.manage_threads or await _is_in_thread(channel, person)
        return permissions.view_channel and is_inside
    return permissions.view_channel


async def _is_in_thread(thread: discord.Thread, person: discord.Member) -> bool:
    try:
        async with asyncio.timeout(1):
            await thread.fetch_member(person.id)
    except discord.NotFound:
        return False
    except (discord.HTTPException, aiohttp.ClientError, OSError):  # the bot may not look
        return True
    return True
