"""/tictactoe, and the buttons of every game."""

import re
from typing import Literal

import discord
from discord import app_commands

from bot import button_ids, replies
from bot.cogs.feature import Feature
from bot.cogs.opponents import CANNOT_POST, check_opponent
from bot.games import service
from bot.games.game import Mode, Status
from bot.games.rules import Action, Click
from bot.games.service import Options
from bot.views.coach import hint_message, review_message
from bot.views.game import game_message
from bot.views.layout import RED, message
from engine.tictactoe.players import Level

LevelName = Literal["easy", "medium", "hard", "unbeatable"]

_IN_THE_WAY = "You already have this game under way here. Finish or resign it first."
_NO_LEVEL = "-# A duel has no difficulty, so I left that out."


class TicTacToe(Feature):
    """Games against the bot, and duels."""

    async def cog_load(self) -> None:
        """Claim the buttons of boards and challenges."""
        self.bot.buttons[button_ids.GAME] = self._click

    @app_commands.command()
    @app_commands.describe(
        opponent="Someone to challenge. Leave it out to play Basecase",
        difficulty="How well Basecase plays. The default is unbeatable",
        play_as="X moves first. The default is X",
    )
    async def tictactoe(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        difficulty: LevelName | None = None,
        play_as: Literal["X", "O"] | None = None,
    ) -> None:
        """Play tic-tac-toe against Basecase or a friend, or bring your board back."""
        if opponent and opponent != interaction.client.user:
            await check_opponent(interaction, opponent)
            options = Options(Mode.DUEL, opponent.id, mark=play_as)
            await self._start(interaction, options, _NO_LEVEL if difficulty else "")
        else:
            mode = Mode.SOLO if opponent or difficulty else None
            level = Level(difficulty) if difficulty else None
            await self._start(interaction, Options(mode, level=level, mark=play_as))

    async def _start(
        self, interaction: discord.Interaction, options: Options, note: str = ""
    ) -> None:
        database = self.bot.database
        game, in_the_way, ping = await database.run(
            service.start, self.request(interaction), options
        )
        view = game_message(game, self.bot.started_at, _IN_THE_WAY if in_the_way else note)
        if game.status is not Status.CHALLENGE or game.id != interaction.id:
            await replies.send(interaction, view)
            return
        delivered = False
        try:
            sent = await replies.send(interaction, view, ping=ping)
            delivered = not (sent and sent.is_ephemeral())
        finally:
            if not delivered:  # or the next try would count as a repeat, and ping nobody
                await database.run(service.call_off, game.id, self.bot.now())
        if not delivered:
            await interaction.edit_original_response(view=message(CANNOT_POST, colour=RED))

    async def _click(self, interaction: discord.Interaction, button: re.Match[str]) -> None:
        name, user_id = button["action"], interaction.user.id
        action = int(name) - 1 if name.isdecimal() else Action(name)
        ids = int(button["game"]), int(button["version"])
        click = Click(*ids, action, user_id, self.bot.now(), self.bot.started_at)
        game = await self.bot.database.run(service.click, click)

        match action if game.version == click.version else None:
            case Action.HINT:
                await replies.send(interaction, hint_message(game), private=True)
            case Action.REVIEW:
                await replies.send(interaction, review_message(game), private=True)
            case Action.REMATCH:
                await self._start(interaction, Options.for_rematch(game, user_id))
            case _:  # this click changed the game, or an earlier one did
                await replies.redraw(interaction, game_message(game, self.bot.started_at))
