"""Running against Discord: start, explain what went wrong, and stop cleanly."""

import asyncio
import logging
import ssl
from contextlib import suppress

import aiohttp
import discord

from bot.app import Basecase
from bot.errors import ConnectionProblem, SetupError
from bot.games.database import Database
from bot.hosting.signals import wait_for_signal_or
from bot.settings import TOKEN_STEPS, Settings

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004  # the gateway's close code
_BAD_TOKEN = (
    "Discord rejected DISCORD_TOKEN. It may have been reset, or copied only in part. "
    f"To get a new one:\n\n{TOKEN_STEPS}"
)


async def serve(settings: Settings) -> None:
    """Run the bot until Ctrl-C or SIGTERM, then finish the work in hand."""
    async with Basecase(Database(settings.database_path)) as bot:
        running = asyncio.create_task(_connect(bot, settings.token))
        await wait_for_signal_or(running)
        await bot.finish_work()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped.")


async def _connect(bot: Basecase, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise SetupError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise SetupError(_BAD_TOKEN) from None
        raise ConnectionProblem(
            f"Discord closed the connection for good (code {error.code}). Start Basecase again."
        ) from None
    except ssl.SSLCertVerificationError:  # aiohttp's own error is also one of these
        raise ConnectionProblem(
            "Python could not verify Discord's certificate. On macOS, open your Python folder "
            "under Applications and run Install Certificates.command. Elsewhere, update the "
            "system's ca-certificates, and check the computer's clock."
        ) from None
    except discord.HTTPException as error:
        raise ConnectionProblem(
            f"Discord answered with HTTP {error.status} as Basecase started. Check "
            "https://discordstatus.com and any proxy or firewall on the network, then try again."
        ) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound) as error:
        raise ConnectionProblem(
            f"Cannot reach Discord ({type(error).__name__}). Check the network connection, and "
            "that a firewall lets this computer reach discord.com on port 443."
        ) from None
