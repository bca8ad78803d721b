"""/min and /minfile."""

import asyncio
from functools import partial

import aiohttp
import discord
from discord import app_commands

from bot import replies
from bot.cogs.feature import PRIVATE, Feature
from bot.errors import Refusal
from bot.jobs.minimum import LIGHT_BYTES, MOST_BYTES, file_job, list_job, small_file_job
from bot.languages import N_, _
from bot.views.answer import Answer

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
    @app_commands.describe(
        file=N_("A .csv, .txt, .json, .xlsx, .xls or .ods of up to 10 MB"),
        column=N_("The name of one column, to see its five lowest values"),
        sheet=N_("The name of a sheet, if the file is a workbook"),
        private=PRIVATE,
    )
    async def minfile(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        column: str = "",
        sheet: str = "",
        private: bool = False,
    ) -> None:
        """Answer /minfile."""
        if file.size > MOST_BYTES:
            raise Refusal(
                _(
                    "That file is too large: I take up to 10 MB. "
                    "Send it in parts, or save only the columns that you need as CSV."
                )
            )
        heavy = file.size > LIGHT_BYTES
        job = file_job if heavy else small_file_job
        async with self.turn(interaction, private=private, heavy=heavy) as lane:
            result = await lane.run(job, await _download(file), column, sheet)
            if isinstance(result, Answer):
                return await replies.send_answer(interaction, result, private=private)
        return await self.answer(interaction, result.job, private=private, heavy=True)


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except TimeoutError:
        raise Refusal(_("That file took too long to download. Please send it again.")) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(_("I couldn't download that file. Please send it again.")) from None
