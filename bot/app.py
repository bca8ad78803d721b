"""The bot itself: its cogs, its buttons, and what they share."""

import asyncio
import logging
from collections import Counter

import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

from bot.cogs import COGS
from bot.cogs.feature import Buttons
from bot.error_handler import report_error
from bot.errors import ConnectionProblem, Refusal, SetupError
from bot.games.database import Database
from bot.lanes import Lanes
from bot.languages import _, speak
from bot.languages.translator import Translator
from bot.worker import RESTARTING

log = logging.getLogger(__name__)

_MOST_LAUNCHES = 2
# Docker kills a container 10 seconds after asking it to stop.
_GRACE_SECONDS, _APOLOGY_SECONDS = 6, 3
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class Basecase(commands.AutoShardedBot):
    """The same bot serves Discord, the demo and the tests."""

    def __init__(self, database: Database) -> None:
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
        )
        self.database = database
        self.lanes = Lanes()
        self.started_at = 0
        self.buttons: Buttons = {}  # each cog adds its own
        self.counts: Counter[str] = Counter()
        self.privacy_url = ""
        self._work_in_hand: set[asyncio.Task[object]] = set()
        self._stopping = False
        self._launches: Counter[int] = Counter()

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
        invite = discord.utils.oauth_url(
            self.application_id or 0,
            permissions=_PERMISSIONS,
            scopes=("bot", "applications.commands"),
        )
        await self.tree.set_translator(Translator())
        try:
            registered = await self.tree.sync()
        except discord.Forbidden:
            raise SetupError(
                "Discord refused to register the slash commands (403). Invite the bot with this "
                "link, which has the applications.commands scope, then start it again:\n\n"
                f"  {invite}"
            ) from None
        finally:
            await self.tree.set_translator(None)  # it holds every language
        log.info("Registered %d commands. Invite the bot with: %s", len(registered), invite)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """Give up on a first connection that keeps failing, which discord.py would try for ever."""
        self._launches[shard_id] += 1
        if self._launches[shard_id] > _MOST_LAUNCHES:
            raise ConnectionProblem(
                "Cannot connect to Discord's gateway. Check that the network, and any proxy or "
                "firewall, allows WebSocket connections to gateway.discord.gg."
            )
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def on_ready(self) -> None:
        """Tell the host that all is well."""
        log.info("Ready as %s.", self.user)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route a click by its button's id. No view is kept, so no button can expire."""
        if interaction.type is not discord.InteractionType.component:
            return None
        button_id = interaction.custom_id or ""
        log.debug("Click on %s", button_id)
        try:
            self.take_on_work(interaction)
            for pattern, handler in self.buttons.items():
                if found := pattern.fullmatch(button_id):
                    return await handler(interaction, found)
            raise Refusal(_("I don't know that button. Try `/help` for the commands."))
        except Exception as error:
            await report_error(interaction, error)

    def take_on_work(self, interaction: discord.Interaction) -> None:
        """Serve a person in their language, as work to finish before stopping, or refuse it."""
        speak(interaction.locale.value)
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
        await super().close()
        self.lanes.close()
        self.database.close()


def _is_not_about_intents(record: logging.LogRecord) -> bool:
    """Drop discord.py's warning that it will cache no servers, which is the point."""
    return not str(record.msg).startswith("Guilds intent")


class _Tree(app_commands.CommandTree[Basecase]):
    async def interaction_check(self, interaction: discord.Interaction[Basecase], /) -> bool:
        log.debug("Command /%s", getattr(interaction.command, "name", None))
        try:
            self.client.take_on_work(interaction)
        except Refusal as refusal:  # discord.py would not pass it on to the error handler
            await report_error(interaction, refusal)
            return False
        return True
