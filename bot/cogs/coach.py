"""/analyze, /puzzle and /simulate, and the buttons that start practice games."""

import re
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot import button_ids, replies
from bot.cogs.feature import PRIVATE, Feature
from bot.cogs.tictactoe import LevelName
from bot.games import service
from bot.games.game import Game
from bot.jobs.simulation import LIGHT_GAMES, simulation_job
from bot.parsing.board import parse_board
from bot.views.coach import analysis_message
from bot.views.game import game_message
from engine.tictactoe.board import place
from engine.tictactoe.players import Level


class Coach(Feature):
    """Ways to study the game."""

    async def cog_load(self) -> None:
        """Claim the buttons of analyses and reviews."""
        self.bot.buttons[button_ids.POSITION] = self._click_position
        self.bot.buttons[button_ids.RETRY] = self._retry

    @app_commands.command()
    @app_commands.describe(board="Nine squares, row by row, such as -O- -X- ---", private=PRIVATE)
    async def analyze(
        self, interaction: discord.Interaction, board: str, private: bool = False
    ) -> None:
        """See which squares win, draw or lose in any tic-tac-toe position."""
        await replies.send(interaction, analysis_message(parse_board(board)), private=private)

    @app_commands.command()
    @app_commands.describe(moves="How many moves the win takes. The default is 2")
    async def puzzle(self, interaction: discord.Interaction, moves: Literal[2, 3] = 2) -> None:
        """Find a forced win against the perfect defence."""
        game = await self.bot.database.run(service.start_puzzle, self.request(interaction), moves)
        await self._show(interaction, game)

    @app_commands.command()
    @app_commands.describe(
        games="How many games, up to 100,000. The default is 100",
        x="Who plays X. The default is easy",
        o="Who plays O. The default is unbeatable",
    )
    async def simulate(
        self,
        interaction: discord.Interaction,
        games: app_commands.Range[int, 1, 100_000] = 100,
        x: LevelName = "easy",
        o: LevelName = "unbeatable",
    ) -> None:
        """Have two levels play each other, and compare the results with the exact odds."""
        job = partial(simulation_job, games, Level(x), Level(o))
        await self.answer(interaction, job, private=False, heavy=games > LIGHT_GAMES)

    async def _click_position(
        self, interaction: discord.Interaction, button: re.Match[str]
    ) -> None:
        board = button["board"]
        if button["action"] == "play":
            request = self.request(interaction)
            game = await self.bot.database.run(service.start_practice, request, board)
            await self._show(interaction, game)
            return
        view = analysis_message(place(board, int(button["action"]) - 1))
        if replies.is_private(interaction):
            await replies.redraw(interaction, view)
        else:  # a public analysis stays as its author posted it
            await replies.send(interaction, view, private=True)

    async def _retry(self, interaction: discord.Interaction, button: re.Match[str]) -> None:
        position = int(button["game"]), button["board"]
        game = await self.bot.database.run(service.retry, self.request(interaction), *position)
        await self._show(interaction, game)

    async def _show(self, interaction: discord.Interaction, game: Game) -> None:
        view = game_message(game, self.bot.started_at)
        await replies.send(interaction, view, private=replies.is_private(interaction))
