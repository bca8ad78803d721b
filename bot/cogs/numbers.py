"""/collatz, /min and /minfile."""

import asyncio

import aiohttp
import discord
from discord import app_commands

from bot import jobs, replies
from bot.cogs.feature import PRIVATE, Feature
from bot.errors import Refusal
from bot.parsing.data_file import MOST_BYTES
from bot.parsing.expression import parse_whole_number

DOWNLOAD_SECONDS = 20


class Numbers(Feature):
    """The two recursions on numbers."""

    @app_commands.command()
    @app_commands.describe(n="A whole number, such as 27, 1e6 or 2^100-1", private=PRIVATE)
    async def collatz(
        self, interaction: discord.Interaction, n: str, private: bool = False
    ) -> None:
        """Follow a number to 1: halve it if even, triple it and add 1 if odd."""
        async with self.bot.lanes.enter(interaction, heavy=False, private=private) as lane:
            start = await lane.run(parse_whole_number, n)
        heavy = start.bit_length() > jobs.LIGHT_BITS
        async with self.bot.lanes.enter(interaction, heavy=heavy, private=private) as lane:
            answer = await lane.run(jobs.collatz_job, n, start)
        await replies.send_answer(interaction, answer, private=private)

    @app_commands.command(name="min")
    @app_commands.describe(numbers="A list, such as 4 -2 7.5", private=PRIVATE)
    async def minimum(
        self, interaction: discord.Interaction, numbers: str, private: bool = False
    ) -> None:
        """Find the smallest number in a list."""
        async with self.bot.lanes.enter(interaction, heavy=False, private=private) as lane:
            answer = await lane.run(jobs.list_job, numbers)
        await replies.send_answer(interaction, answer, private=private)

    @app_commands.command()
    @app_commands.describe(file="A .csv, .tsv, .txt or .json of up to 10 MB", private=PRIVATE)
    async def minfile(
        self, interaction: discord.Interaction, file: discord.Attachment, private: bool = False
    ) -> None:
        """Find the smallest number in a file, or in each column of a table."""
        if file.size > MOST_BYTES:
            raise Refusal(
                f"That file is too large: it has {file.size:,} bytes, and I take up to 10 MB. "
                "Send it in parts, or save only the columns that you need as CSV."
            )
        heavy = file.size > jobs.LIGHT_BYTES
        async with self.bot.lanes.enter(interaction, heavy=heavy, private=private) as lane:
            answer = await lane.run(jobs.file_job, await _download(file))
        await replies.send_answer(interaction, answer, private=private)


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except TimeoutError:
        raise Refusal("That file took too long to download. Please send it again.") from None
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("I couldn't download that file. Please send it again.") from None
