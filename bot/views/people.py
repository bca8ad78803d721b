"""The messages of /stats, /forget and /help."""

from discord import ButtonStyle, ui

from bot import button_ids
from bot.games.game import Mode
from bot.games.store import Record, Tally
from bot.text import count, plain
from bot.views.layout import GREY, RED, button, message, row
from engine.tictactoe.players import Level

_HELP = """\
**Tic-tac-toe**
`/tictactoe` plays me, or brings your board back
`/tictactoe difficulty:easy`
`/tictactoe opponent:@friend`
`/puzzle moves:2`
`/analyze -O- -X- ---`
`/simulate games:1000`
`/stats` shows your record

**Numbers**
`/collatz 27` counts steps to 1
`/min 4 -2 7.5` finds the least
`/minfile file:scores.csv`

`/forget` erases your data
`/help` shows this"""


def help_message() -> ui.LayoutView:
    """List the commands on one screen."""
    return message(_HELP)


def stats_message(display_name: str, record: Record) -> ui.LayoutView:
    """Show a person's record. Their name is written out: a mention may show as a bare id."""
    who = f"**{plain(display_name)}**"
    if not record.tallies:
        return message(f"{who} has not finished a game yet. `/tictactoe` starts one.")
    total = Tally(*map(sum, zip(*record.tallies.values(), strict=True)))
    lines = [f"{who}: {_tally(total)}"]
    for against in (*Level, Mode.DUEL):
        if tally := record.tallies.get(against):
            label = "Duels" if against is Mode.DUEL else against.capitalize()
            lines.append(f"- {label}: {_tally(tally)}")
    lines.append(f"\nCurrent unbeaten run: **{count(record.unbeaten_run, 'game')}**")
    return message("\n".join(lines))


def _tally(tally: Tally) -> str:
    losses = f"{tally.losses:,} {'loss' if tally.losses == 1 else 'losses'}"
    return f"{count(tally.wins, 'win')}, {count(tally.draws, 'draw')}, {losses}"


def forget_question() -> ui.LayoutView:
    """Ask before erasing."""
    yes, no = button_ids.forget(confirmed=True), button_ids.forget(confirmed=False)
    return message(
        "**Erase everything I store about you?**\n"
        "Your games and your record go, in every server, and your open duels are resigned. "
        "Your opponents keep their own records. This can't be undone.",
        row(
            button("Forget me", yes, ButtonStyle.danger),
            button("Cancel", no),
        ),
        colour=RED,
    )


def forget_result(*, erased: bool) -> ui.LayoutView:
    """Say what came of the question."""
    text = "Done. Your games and your record are erased." if erased else "Nothing was erased."
    return message(text, colour=GREY)
