"""The buttons of every board and challenge. A move is: load, think, save, draw."""

import re
from functools import partial

import discord

from bot import button_ids, replies
from bot.cogs.game_feature import GameFeature
from bot.games import rules, service
from bot.games.game import Game
from bot.games.rules import Action, Click
from bot.games.service import Options
from bot.views.advice import hint_text
from bot.views.layout import message
from bot.views.review import draw_review
from bot.views.standings import share_message
from engine.variants.coach import hint, review


class Boards(GameFeature):
    """Playing."""

    async def cog_load(self) -> None:
        """Claim the buttons of boards and challenges."""
        self.bot.buttons[button_ids.GAME] = self._click

    async def _click(self, interaction: discord.Interaction, button: re.Match[str]) -> None:
        name, user = button["action"], interaction.user
        click = Click(
            game_id=int(button["game"]),
            version=int(button["version"]),
            action=int(name) - 1 if name.isdecimal() else Action(name),
            user_id=user.id,
            now=self.bot.now(),
            bot_started_at=self.bot.started_at,
            user_name=user.display_name,
            guild_id=interaction.guild_id,
            meant_for=button["meant_for"],
        )
        before = await self._load(click)
        game = rules.press(before, click)
        if game.version != before.version:
            await self.redraw(interaction, await self._make(interaction, game, click))
        elif game.version != click.version:  # an earlier click changed the game
            await self.redraw(interaction, game)
        else:
            await self._use_control(interaction, game, click)

    async def _load(self, click: Click) -> Game:
        return rules.with_goal(await self.bot.database.look_up(service.load, click.game_id))

    async def _make(self, interaction: discord.Interaction, game: Game, click: Click) -> Game:
        """Add the bot's answer to a change, and store both."""
        if rules.needs_thought(game):
            think = partial(rules.think, game)
            game = await self.solve(interaction, game.variant, think, private=None)
        saved = await self.bot.database.run(service.save, game)
        # If another click came first, this one is now outdated: it is refused, or only redraws.
        return saved or rules.press(await self._load(click), click)

    async def _use_control(
        self, interaction: discord.Interaction, game: Game, click: Click
    ) -> None:
        """Answer a control that leaves the game as it is."""
        match click.action:
            case Action.HINT:
                await self._hint(interaction, game)
            case Action.REVIEW:
                job = partial(review, game.variant, game.start, game.slots)
                moves = await self.solve(interaction, game.variant, job, private=True)
                await replies.send(interaction, draw_review(game, moves), private=True)
            case Action.REMATCH:
                await self.start(interaction, Options.for_rematch(game, click.user_id))
            case Action.NEXT:
                private = replies.is_private(interaction)
                await self.start_puzzle(interaction, game.variant, game.goal, private=private)
            case Action.SHARE:
                await self.bot.database.run(service.share, game, click.now)
                await replies.send(interaction, share_message(game, await self.streak(game)))
            case Action.ASK:
                await self.redraw(interaction, game, resigning=game.people[click.user_id])
            case _:
                await self.redraw(interaction, game)

    async def _hint(self, interaction: discord.Interaction, game: Game) -> None:
        job = partial(hint, game.variant, game.position)
        if replies.is_private(interaction):  # a new message would push the board off the screen
            advice = await self.solve(interaction, game.variant, job, private=None)
            await self.redraw(interaction, game, hint=advice)
        else:
            advice = await self.solve(interaction, game.variant, job, private=True)
            await replies.send(interaction, message(hint_text(game, advice)), private=True)
