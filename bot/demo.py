"""The real bot in a browser page, on simcord's simulation of Discord.

All that is private to simcord is used here and nowhere else. It is why the version is pinned.
"""

import asyncio
import tempfile
import threading
import time
import webbrowser
from collections.abc import Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import simcord
from discord import AppCommandOptionType, app_commands

from bot.app import Basecase
from bot.errors import SetupError
from bot.games.database import Database
from bot.hosting.signals import wait_for_signal_or
from bot.parsing.typed_command import parse_command
from bot.text import plain
from bot.worker import JOB_SECONDS

_PEOPLE = ("Player1", "Player2")
_TOPIC = "Try /collatz 27, or /tictactoe opponent:Player2. Send a bare command with the arrow."


async def run_demo(port: int, language: str, *, open_browser: bool) -> None:
    """Serve the demo on loopback until Ctrl-C, with a database that lasts as long."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="basecase-demo-"))
        bot = Basecase(Database(Path(folder) / "demo.db"))
        env = await stack.enter_async_context(
            simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=JOB_SECONDS + 10)
        )
        stack.push_async_callback(bot.close)
        env.backend.bot_user.name = "Basecase"
        users = [env.create_user(name) for name in _PEOPLE]
        guild = env.create_guild("Basecase demo", owner=users[0])
        channel = guild.create_text_channel("basecase", topic=_TOPIC)
        people = [guild.add_member(user) for user in users]
        await people[0].slash(channel, "collatz", n="27")
        await people[0].slash(channel, "min", numbers="4 -2 7.5")
        await people[0].slash(channel, "tictactoe")

        try:
            page = env.preview(channel, viewers=people, layout="channel", port=port)
            await stack.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise SetupError(
                f"Cannot serve the demo on port {port}: {error}. "
                "Choose another with --port, or leave that out to get a free one."
            ) from None
        _Relay(page, bot).install()

        print(f"Basecase demo: {page.url}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:  # on a thread, because some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        await wait_for_signal_or(asyncio.create_task(page.wait_closed()))


class _Relay:
    """Makes the preview behave more like Discord.

    Left alone, it posts "/collatz 27" as chat, its clock stands still, a reply may land out of
    sight, and a click shows only in the tab that made it.
    """

    def __init__(self, preview: Any, bot: Basecase) -> None:
        self._preview, self._env = preview, preview.env
        self._options = {
            command.name: {option.name: option.type for option in command.parameters}
            for command in bot.tree.get_commands()
            if isinstance(command, app_commands.Command)
        }
        self._prepare_as_usual = preview._prepare_action
        self._clock_set_at = time.perf_counter()

    def install(self) -> None:
        self._preview._prepare_action = self._prepare

    def _prepare(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        as_usual = self._prepare_as_usual(page, kind, body)
        if kind not in ("click", "run_command", "send_message"):
            return as_usual

        async def act(action: Any, cursor: int) -> Any:
            now = time.perf_counter()
            await self._env.advance_time(now - self._clock_set_at)
            self._clock_set_at = now
            self._preview._advance_presentation_time()
            newest = self._newest(page)
            if kind == "send_message" and body["content"].lstrip().startswith("/"):
                receipt = await self._run_typed(page, action, cursor, body["content"])
            else:
                receipt = await as_usual(action, cursor)
            if self._newest(page) != newest:  # the page scrolls to its target
                page.target_id, page.window_end_id = self._newest(page), None
            self._preview._publish_message_pages()
            return receipt

        return act

    def _newest(self, page: Any) -> Any:
        return self._preview._initial_target(page.viewer, page.channel_id)

    async def _run_typed(self, page: Any, action: Any, cursor: int, text: str) -> Any:
        channel = self._preview.channel
        try:
            name, typed = parse_command(text, self._options)
            options = {key: self._value(self._options[name][key], typed[key]) for key in typed}
            command = page.viewer.slash(channel, name, **options)
            return await self._preview._run_interaction_action(page, action, cursor, command)
        except (ValueError, simcord.SetupError) as error:
            # Discord's own client would have stopped this one, so the bot never sees it.
            advice = f"{plain(str(error), 300)}. Type / to pick from the commands."
            self._env.backend.create_message(channel.id, self._env.backend.bot_user.id, advice)
            return self._preview._finish_action(page, action, "settled", cursor)

    def _value(self, kind: AppCommandOptionType, text: str) -> object:
        """Do what Discord's client does with an option's text. simcord refuses what is left."""
        match kind:
            case AppCommandOptionType.integer if text.replace(",", "").isdecimal():
                return int(text.replace(",", ""))
            case AppCommandOptionType.boolean if text.lower() in ("true", "false"):
                return text.lower() == "true"
            case AppCommandOptionType.user:
                bot = simcord.UserHandle(self._env, self._env.backend.bot_user)
                for person in (*self._preview.viewers, bot):
                    if person.name.lower() == text.lower().removeprefix("@"):
                        return person
                raise ValueError(f"Nobody here is called {text}. Try {_PEOPLE[1]}")
            case AppCommandOptionType.attachment:
                raise ValueError("A file has to be chosen, not typed")
        return text
