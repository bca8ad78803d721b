"""The messages of /forget and /help."""

from discord import ButtonStyle

from bot import button_ids
from bot.languages import _
from bot.views.layout import GREY, RED, Message, button, message, row
from bot.views.notices import unmute_row


def help_message(privacy_url: str, *, runs_code: bool, is_muted: bool) -> Message:
    """List the commands on one screen of a phone. Each example works as it is written."""
    # Translators: keep each line short enough for a phone, and what is between backticks as it is.
    games = _(
        "**Tic-tac-toe**\n"
        "`/tictactoe` plays or resumes\n"
        "`/tictactoe variant:5x5`\n"
        "`/tictactoe variant:vanishing`\n"
        "`/tictactoe difficulty:easy`\n"
        "-# Add `opponent` to play a friend\n"
        "-# Levels: easy, medium, hard, unbeatable\n"
        "`/challenge` invites anyone\n"
        "`/daily`, `/puzzle` and `/race`\n"
        "`/stats` and `/leaderboard`\n"
        "`/analyze board:-O- -X- ---`\n"
        "`/simulate games:1000`"
    )
    numbers = _(
        "**Numbers and recursion**\n"
        "`/collatz n:27` counts its steps\n"
        "`/min numbers:4 -2 7.5`\n"
        "`/minfile` reads a spreadsheet\n"
        "`/trace call:collatz(6)`"
    )
    if runs_code:
        numbers += "\n" + _("`/check` says why your code is wrong")
    last = _("`/forget` erases your data. `/manage` is for organisers. `/help` shows this.")
    link = " [{}](<{}>)".format(_("Privacy policy"), privacy_url) if privacy_url else ""
    return message(f"{games}\n{numbers}\n-# {last}{link}", unmute_row() if is_muted else "")


def forget_question() -> Message:
    """Ask before erasing."""
    yes, no = button_ids.forget(confirmed=True), button_ids.forget(confirmed=False)
    return message(
        _(
            "**Erase everything I store about you?**\n"
            "Your games, name, record, ratings, streak and code go, in every server, and your open "
            "duels are resigned. Your opponents keep their own records. This can't be undone."
        ),
        row(button(_("Forget me"), yes, ButtonStyle.danger), button(_("Cancel"), no)),
        colour=RED,
    )


def forget_result(*, erased: bool) -> Message:
    """Say what came of the question."""
    text = _("Done. Everything about you is erased.") if erased else _("Nothing was erased.")
    return message(text, colour=GREY)
