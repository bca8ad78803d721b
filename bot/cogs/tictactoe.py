"""/tictactoe and its board."""

import re

import discord
from discord import app_commands, ui

from bot import replies
from bot.cogs.feature import Feature
from bot.games import service
from bot.games.game import Game
from bot.views.layout import Button, message, row
from engine.tictactoe.board import full_lines


class TicTacToe(Feature):
    """Games against the unbeatable O."""

    async def cog_load(self) -> None:
        """Claim the board's buttons."""
        self.bot.buttons[re.compile(r"game:(\d+):(\d+):([1-9]|resign|rematch)")] = self._click

    @app_commands.command()
    async def tictactoe(self, interaction: discord.Interaction) -> None:
        """Play tic-tac-toe against a player that cannot be beaten."""
        await self._start(interaction)

    async def _start(self, interaction: discord.Interaction) -> None:
        ids = interaction.id, interaction.channel_id or 0, interaction.user.id
        await replies.send(interaction, _board(await self.bot.database.run(service.start, *ids)))

    async def _click(self, interaction: discord.Interaction, found: re.Match[str]) -> None:
        if found[3] == "rematch":
            return await self._start(interaction)
        click = int(found[1]), int(found[2]), interaction.user.id, found[3]
        game = await self.bot.database.run(service.click, *click)
        return await replies.redraw(interaction, _board(game))


def _board(game: Game) -> ui.LayoutView:
    won = {slot for line in full_lines(game.board) for slot in line}
    prefix = f"game:{game.id}:{game.version}"
    squares = [
        Button(
            label=str(slot + 1) if mark == "-" else mark,
            custom_id=f"{prefix}:{slot + 1}",
            disabled=mark != "-" or game.result is not None,
            style=discord.ButtonStyle.success if slot in won else discord.ButtonStyle.secondary,
        )
        for slot, mark in enumerate(game.board)
    ]
    state = {None: "Your move.", "O": "I win.", "D": "It's a draw."}[game.result]
    played = f"I played {int(game.moves[-1]) + 1}. " if game.moves and game.result != "D" else ""
    control = "Rematch" if game.result else "Resign"
    return message(
        f"<@{game.owner_id}> (X) against Basecase (O)\n{played}{state}",
        *(row(*squares[i : i + 3]) for i in (0, 3, 6)),
        row(Button(label=control, custom_id=f"{prefix}:{control.lower()}")),
    )
