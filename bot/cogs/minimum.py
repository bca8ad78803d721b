"""/min and /minfile."""

import asyncio

import aiohttp
import discord
from discord import app_commands

from bot import replies
from bot.cogs.feature import PRIVATE, Feature
from bot.errors import Refusal
from bot.jobs.minimum import LIGHT_BYTES, MOST_BYTES, file_job, list_job, unpacks_small
from bot.languages import N_, _
from bot.parsing.number_list import parse_list

DOWNLOAD_SECONDS = 20


class Minimum(Feature):
    """The smallest number in a list or a file."""

    @app_commands.command(name="min", description=N_("Find the smallest number in a list."))
    @app_commands.describe(numbers=N_("A list, such as 4 -2 7.5"), private=PRIVATE)
    async def minimum(
        self, interaction: discord.Interaction, numbers: str, private: bool = False
    ) -> None:
        """Answer /min."""
        async with self.services.lanes.light.turn(interaction.user.id) as turn:
            values = await turn.run(parse_list, numbers)
            answer = await turn.run(list_job, values)
        await replies.send_answer(interaction, answer, private=private)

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
        lanes, person = self.services.lanes, interaction.user.id
        lane, data = lanes.heavy, None  # a large file is fetched only when its turn has come
        if file.size <= LIGHT_BYTES:
            async with lanes.light.turn(person) as turn:
                data = await _download(file)
                lane = lanes.light if await turn.run(unpacks_small, data) else lanes.heavy
        async with lane.turn(person) as turn:
            answer = await turn.run(file_job, data or await _download(file), column, sheet)
            await replies.send_answer(interaction, answer, private=private)


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except TimeoutError:
        raise Refusal(_("That file took too long to download. Please send it again.")) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(_("I couldn't download that file. Please send it again.")) from None
