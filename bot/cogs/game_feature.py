"""What the cogs that deal in games have in common: think, start, and draw."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import discord
from discord import ui

from bot import replies
from bot.cogs.feature import Feature
from bot.cogs.opponents import CANNOT_POST
from bot.games import rules, service, standings
from bot.games.game import DAY_SECONDS, Game, Status
from bot.games.service import Opened, Options, Request
from bot.games.storage.store import Store
from bot.languages import N_, _, current_locale, speaking
from bot.views.game import game_message
from bot.views.layout import RED, message
from engine.variants import Variant
from engine.variants.coach import Advice

T = TypeVar("T")


class GameFeature(Feature):
    """A group of commands and buttons that start or show games."""

    def request(self, interaction: discord.Interaction) -> Request:
        """Describe an interaction that may start a game."""
        channel_id = interaction.channel_id or 0  # None only in a kind that discord.py lacks
        user, where = interaction.user, interaction.guild_id
        now, language = self.bot.now(), current_locale()
        return Request(interaction.id, channel_id, user.id, now, user.display_name, language, where)

    async def solve(
        self,
        interaction: discord.Interaction,
        variant: Variant,
        job: Callable[[], T],
        *,
        private: bool | None,
    ) -> T:
        """Call the solver: in a worker process, unless the variant is quick.

        `private` describes the reply. None means that the clicked message will be redrawn.
        """
        if variant.is_quick:
            return job()
        if private is None:
            await replies.acknowledge(interaction)
        return await self.compute(interaction, job, private=bool(private))

    async def draw(
        self,
        game: Game,
        *,
        private: bool,
        notes: Sequence[str] = (),
        hint: Advice | None = None,
        resigning: str | None = None,
    ) -> ui.LayoutView:
        """Draw a private board in its reader's language, and a shared one in its own.

        The notes are untranslated, since only here is their language known.
        """
        streak = await self.streak(game) if game.day is not None and game.is_over else None
        with speaking(current_locale() if private else game.language):
            written = [_(note) for note in notes]
            return game_message(
                game, self.bot.started_at, written, hint=hint, resigning=resigning, streak=streak
            )

    async def redraw(
        self,
        interaction: discord.Interaction,
        game: Game,
        *,
        hint: Advice | None = None,
        resigning: str | None = None,
    ) -> None:
        """Replace the board that was clicked."""
        private = replies.is_private(interaction)
        view = await self.draw(game, private=private, hint=hint, resigning=resigning)
        await replies.redraw(interaction, view)

    async def streak(self, game: Game) -> int:
        """Read the streak of a daily puzzle's player."""
        today = self.bot.now() // DAY_SECONDS
        return await self.bot.database.run(standings.streak, game.owner_id, today)

    async def start(self, interaction: discord.Interaction, options: Options, *notes: str) -> None:
        """Start a game or post a challenge, or bring back the one that the person means."""
        database, request = self.bot.database, self.request(interaction)
        new = options.new_game(request)
        if rules.needs_thought(new):
            opening = partial(rules.with_bot_move, new)
            new = await self.solve(interaction, new.variant, opening, private=False)
        opened = await database.run(service.open_game, request, options, new)
        game = opened.game
        self.bot.counts["games"] += game.id == new.id
        view = await self.draw(game, private=False, notes=[*notes, *_notes_on(opened)])
        if game.status is not Status.CHALLENGE or game.id != new.id:
            await replies.send(interaction, view)
            return
        is_delivered = False
        try:
            sent = await replies.send(interaction, view, ping=opened.ping)
            is_delivered = not (sent and sent.is_ephemeral())  # Discord may hide it unasked
        finally:
            if not is_delivered:  # or the next try would count as a repeat, and ping nobody
                await database.run(service.call_off, game.id, self.bot.now())
        if not is_delivered:
            await interaction.edit_original_response(view=message(_(CANNOT_POST), colour=RED))

    async def start_puzzle(
        self, interaction: discord.Interaction, variant: Variant, moves: int, *, private: bool
    ) -> None:
        """Make a random puzzle, store it, and show it."""
        request = self.request(interaction)
        make = partial(service.new_puzzle, request, variant, moves, random.getrandbits(64))
        game = await self.compute(interaction, make, private=private)
        await self.bot.database.run(Store.add, game)
        await self.show(interaction, game, private=private)

    async def show(self, interaction: discord.Interaction, game: Game, *, private: bool) -> None:
        """Show a puzzle or a practice game as a new message."""
        self.bot.counts["games"] += game.id == interaction.id
        await replies.send(interaction, await self.draw(game, private=private), private=private)


def _notes_on(opened: Opened) -> list[str]:
    notes = []
    if opened.is_in_the_way and opened.game.status is Status.CHALLENGE:
        notes.append(N_("They have already challenged you. Accept or decline that first."))
    elif opened.is_in_the_way:
        notes.append(N_("You already have this game under way here. Finish or resign it first."))
    if opened.called_off:
        notes.append(N_("I called off your earlier challenge."))
    if opened.is_out_of_pings:
        notes.append(N_("This challenge pings nobody: the limit is three pings an hour."))
    return notes
