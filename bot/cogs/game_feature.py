"""What the cogs that deal in games have in common: think, start, and draw."""

import random
from collections.abc import Sequence
from functools import partial

import discord

from bot import replies
from bot.cogs.feature import Feature
from bot.cogs.opponents import CANNOT_POST
from bot.games import rules
from bot.games.game import Game, Status
from bot.games.opening import Opened, Options
from bot.games.service import Shown
from bot.languages import N_, _, current_locale, speaking
from bot.views.game import game_message
from bot.views.layout import RED, Message, message
from engine.variants import Variant
from engine.variants.coach import Advice
from engine.variants.puzzles import make_puzzle


class GameFeature(Feature):
    """A group of commands and buttons that start or show games."""

    async def think(self, person: int, game: Game) -> Game:
        """Make the bot's move: in a worker process, unless the variant is quick."""
        if game.variant.is_quick:
            return rules.think(game)
        async with self.services.lanes.moves.turn(person) as turn:
            return await turn.run(rules.think, game)

    def draw(
        self,
        shown: Shown,
        *,
        private: bool,
        notes: Sequence[str] = (),
        hint: Advice | None = None,
        resigning: str | None = None,
    ) -> Message:
        """Draw a private board in its reader's language, and a shared one in its own.

        The notes are untranslated, since only here is their language known.
        """
        game, started_at = shown.game, self.services.games.clock.started_at
        with speaking(current_locale() if private else game.language):
            written = [_(note) for note in notes]
            return game_message(
                game, started_at, written, hint=hint, resigning=resigning, streak=shown.streak
            )

    async def start(self, interaction: discord.Interaction, options: Options, *notes: str) -> None:
        """Start a game or post a challenge, or bring back the one that the person means."""
        request = self.request(interaction)
        think = partial(self.think, request.user_id)
        opened = await self.services.games.open(request, options, think)
        is_new = opened.game.id == request.id
        self.services.counts["games"] += is_new
        view = self.draw(Shown(opened.game), private=False, notes=[*notes, *_notes_on(opened)])
        if is_new and opened.game.status is Status.CHALLENGE:
            await self._post_challenge(interaction, opened, view)
        else:
            await replies.send(interaction, view)

    async def start_puzzle(
        self, interaction: discord.Interaction, variant: Variant, moves: int, *, private: bool
    ) -> None:
        """Make a random puzzle, store it, and show it."""
        async with self.services.lanes.light.turn(interaction.user.id) as turn:
            start = await turn.run(make_puzzle, variant, moves, random.getrandbits(64))
        puzzle = self.request(interaction).new_puzzle(variant, moves, start)
        await self.services.games.add_puzzle(puzzle)
        await self.show(interaction, Shown(puzzle), private=private)

    async def show(self, interaction: discord.Interaction, shown: Shown, *, private: bool) -> None:
        """Show a puzzle or a practice game as a new message."""
        self.services.counts["games"] += shown.game.id == interaction.id
        await replies.send(interaction, self.draw(shown, private=private), private=private)

    async def _post_challenge(
        self, interaction: discord.Interaction, opened: Opened, view: Message
    ) -> None:
        """Call it off if it is not delivered, or the next try would be a repeat, with no ping."""
        try:
            sent = await replies.send(interaction, view, ping=opened.ping)
        except Exception:
            await self.services.games.call_off(opened.game)
            raise
        if sent and sent.flags.ephemeral:  # Discord may hide it unasked
            await self.services.games.call_off(opened.game)
            await sent.edit(view=message(_(CANNOT_POST), colour=RED))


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
