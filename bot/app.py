"""The bot itself: its cogs, its buttons, and what they share."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import button_ids
from bot.cogs import COGS
from bot.cogs.feature import Buttons
from bot.error_handler import report_error
from bot.errors import Refusal, StorageError
from bot.games.rules import Action
from bot.games.storage.database import Database, limit_total_wait
from bot.hosting.counts import hourly_log
from bot.hosting.downtime import agree_on_start, keep_agreeing
from bot.lanes import Lanes
from bot.languages import _, speak
from bot.registration import register_commands
from bot.worker import RESTARTING

log = logging.getLogger(__name__)

# Docker kills a container 10 seconds after asking it to stop.
_GRACE_SECONDS, _APOLOGY_SECONDS = 6, 3


class Basecase(commands.AutoShardedBot):
    """The same bot serves Discord, the demo and the tests."""

    def __init__(self, database: Database, **options: Any) -> None:
        """Make the bot. The options are discord.py's, such as `shard_ids` and `proxy`."""
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
        logging.getLogger("discord.state").addFilter(_is_not_about_intents)
        super().__init__(
            command_prefix=commands.when_mentioned,  # any other prefix logs a warning
            help_command=None,
            intents=discord.Intents.none(),  # an interaction brings all that is needed
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            tree_cls=_Tree,
            **options,
        )
        self.database = database
        self.lanes = Lanes()
        self.started_at = 0
        self.buttons: Buttons = {}  # each cog adds its own
        self.counts: Counter[str] = Counter()
        self.privacy_url = ""
        self._work_in_hand: set[asyncio.Task[object]] = set()
        self._stopping = False
        self._hourly_log = hourly_log(self.counts)
        self._agreeing = keep_agreeing(self)

    @staticmethod
    def now() -> int:
        """Read the clock, in Unix seconds. It is discord.py's, which the demo can move."""
        return int(discord.utils.utcnow().timestamp())

    async def setup_hook(self) -> None:
        """Load the commands and register them with Discord."""
        self.started_at = self.now()
        self.tree.error(report_error)
        for cog in COGS:
            await self.add_cog(cog(self))
        if 0 in (self.shard_ids or [0]):  # the commands are the same for all, so one will do
            await register_commands(self.tree)
        self._hourly_log.start()
        with suppress(StorageError):  # a claim tries again
            await agree_on_start(self)
        if self.shard_ids:  # so there are other processes
            self._agreeing.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route a click by its button's id. No view is kept, so no button can expire."""
        if interaction.type is not discord.InteractionType.component:
            return None
        button_id = interaction.custom_id or ""
        log.debug("Click on %s", button_id)
        try:
            self.take_on_work(interaction)
            if _is_claim(button_id):
                await agree_on_start(self)
            for pattern, handler in self.buttons.items():
                if found := pattern.fullmatch(button_id):
                    return await handler(interaction, found)
            raise Refusal(_("I don't know that button. Try `/help` for the commands."))
        except Exception as error:
            await report_error(interaction, error)

    def take_on_work(self, interaction: discord.Interaction) -> None:
        """Serve a person in their language, as work to finish before stopping, or refuse it."""
        speak(interaction.locale.value)
        limit_total_wait()
        if task := asyncio.current_task():
            self._work_in_hand.add(task)
            task.add_done_callback(self._work_in_hand.discard)
        if self._stopping:
            raise Refusal(_(RESTARTING))

    async def finish_work(self) -> None:
        """Take no more work, and give what is in hand time to be answered."""
        self._stopping = True
        if self._work_in_hand:
            await asyncio.wait(self._work_in_hand, timeout=_GRACE_SECONDS)
        self.lanes.close()
        if self._work_in_hand:  # those whose jobs were just cut short are being told so
            await asyncio.wait(self._work_in_hand, timeout=_APOLOGY_SECONDS)

    async def close(self) -> None:
        """Disconnect, then close the workers and the database."""
        self._hourly_log.cancel()
        self._agreeing.cancel()
        await super().close()
        self.lanes.close()
        self.database.close()


def _is_claim(button_id: str) -> bool:
    found = button_ids.GAME.fullmatch(button_id)
    return found is not None and found["action"] == Action.CLAIM


def _is_not_about_intents(record: logging.LogRecord) -> bool:
    """Drop discord.py's warning that it will cache no servers, which is the point."""
    return not str(record.msg).startswith("Guilds intent")


class _Tree(app_commands.CommandTree[Basecase]):
    async def interaction_check(self, interaction: discord.Interaction[Basecase], /) -> bool:
        log.debug("Command /%s", getattr(interaction.command, "name", None))
        self.client.counts["commands"] += 1
        try:
            self.client.take_on_work(interaction)
        except Refusal as refusal:  # discord.py would not pass it on to the error handler
            await report_error(interaction, refusal)
            return False
        return True
