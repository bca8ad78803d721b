"""/min and /minfile."""

import asyncio
from functools import partial

import aiohttp
import discord
from discord import app_commands

from bot import replies
from bot.cogs.feature import PRIVATE, Feature
from bot.errors import Refusal
from bot.jobs.minimum import LIGHT_BYTES, file_job, list_job
from bot.languages import N_, _
from bot.parsing.data_file import MOST_BYTES

DOWNLOAD_SECONDS = 20


class Minimum(Feature):
    """The smallest number in a list or a file."""

    @app_commands.command(name="min", description=N_("Find the smallest number in a list."))
    @app_commands.describe(numbers=N_("A list, such as 4 -2 7.5"), private=PRIVATE)
    async def minimum(
        self, interaction: discord.Interaction, numbers: str, private: bool = False
    ) -> None:
        """Answer /min."""
        await self.answer(interaction, partial(list_job, numbers), private=private)

    @app_commands.command(
        description=N_("Find the smallest number in a file, or in each column of a table.")
    )
    @app_commands.describe(file=N_("A .csv, .tsv, .txt or .json of up to 10 MB"), private=PRIVATE)
    async def minfile(
        self, interaction: discord.Interaction, file: discord.Attachment, private: bool = False
    ) -> None:
        """Answer /minfile."""
        if file.size > MOST_BYTES:
            raise Refusal(
                _(
                    "That file is too large: I take up to 10 MB. "
                    "Send it in parts, or save only the columns that you need as CSV."
                )
            )
        async with self.turn(interaction, private=private, heavy=file.size > LIGHT_BYTES) as lane:
            answer = await lane.run(file_job, await _download(file))
            await replies.send_answer(interaction, answer, private=private)


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except TimeoutError:
        raise Refusal(_("That file took too long to download. Please send it again.")) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(_("I couldn't download that file. Please send it again.")) from None
