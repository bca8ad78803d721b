"""The buttons of every board and challenge."""

import re
from functools import partial

import discord

from bot import button_ids, replies
from bot.cogs.feature import Buttons
from bot.cogs.game_feature import GameFeature
from bot.games.game import Game
from bot.games.opening import Options
from bot.games.rules import Action, Click
from bot.games.service import Shown
from bot.views.advice import hint_text
from bot.views.layout import message
from bot.views.review import draw_review
from bot.views.standings import share_message
from engine.variants.coach import Advice, ReviewedMove, hint, review


class Boards(GameFeature):
    """Playing."""

    def buttons(self) -> Buttons:
        """Claim the buttons of boards and challenges."""
        return {button_ids.GAME: self._click}

    async def _click(self, interaction: discord.Interaction, button: re.Match[str]) -> None:
        name, user = button["action"], interaction.user
        click = Click(
            game_id=int(button["game"]),
            version=int(button["version"]),
            action=int(name) - 1 if name.isdecimal() else Action(name),
            user_id=user.id,
            now=self.services.now(),
            user_name=user.display_name,
            guild_id=interaction.guild_id,
            meant_for=button["meant_for"],
        )
        shown = await self.services.games.press(click, partial(self.think, user.id))
        if shown.game.version == click.version:
            await self._use_control(interaction, shown, click)
        else:  # this click changed the game, or an earlier one did
            view = self.draw(shown, private=replies.is_private(interaction))
            await replies.redraw(interaction, view)

    async def _use_control(
        self, interaction: discord.Interaction, shown: Shown, click: Click
    ) -> None:
        """Answer a control that leaves the game as it is."""
        game, private = shown.game, replies.is_private(interaction)
        match click.action:
            case Action.HINT if private:  # a new message would push the board off the screen
                advice = await self._hint(click.user_id, game)
                await replies.redraw(interaction, self.draw(shown, private=True, hint=advice))
            case Action.HINT:
                replies.think_if_slow(interaction, private=True)
                advice = await self._hint(click.user_id, game)
                await replies.send(interaction, message(hint_text(game, advice)), private=True)
            case Action.REVIEW:
                replies.think_if_slow(interaction, private=True)
                moves = await self._review(click.user_id, game)
                await replies.send(interaction, draw_review(game, moves), private=True)
            case Action.REMATCH:
                await self.start(interaction, Options.for_rematch(game, click.user_id))
            case Action.NEXT:
                await self.start_puzzle(interaction, game.variant, game.goal, private=private)
            case Action.SHARE:
                await self.services.games.share(game)
                await replies.send(interaction, share_message(game, shown.streak or 0))
            case _:
                resigning = game.people[click.user_id] if click.action is Action.ASK else None
                view = self.draw(shown, private=private, resigning=resigning)
                await replies.redraw(interaction, view)

    async def _hint(self, person: int, game: Game) -> Advice:
        if game.variant.is_quick:
            return hint(game.variant, game.position)
        async with self.services.lanes.light.turn(person) as turn:
            return await turn.share(hint, game.variant, game.position)

    async def _review(self, person: int, game: Game) -> list[ReviewedMove]:
        if game.variant.is_quick:
            return review(game.variant, game.start, game.slots)
        async with self.services.lanes.reviews.turn(person) as turn:
            return await turn.share(review, game.variant, game.start, tuple(game.slots))
