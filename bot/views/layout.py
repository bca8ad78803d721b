"""The frame that every message shares: one Components V2 container."""

from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.views.answer import Answer

BLUE, GREEN, RED, GREY = 0x5865F2, 0x23A55A, 0xDA373C, 0x80848E

Part = str | ui.Item[Any]
Button = ui.Button[Any]


def message(*parts: Part, colour: int = BLUE) -> ui.LayoutView:
    """Stack text and components into a message. Empty text is left out."""
    items = [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=colour))
    view.stop()  # discord.py keeps every view that it sends, unless it is already stopped
    return view


def button(
    label: str, button_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Button:
    """Make a button. Its id says what it does, so it needs no callback."""
    return ui.Button(label=label, custom_id=button_id, style=style, disabled=not enabled)


def row(*buttons: Button) -> Part:
    """Put up to five buttons side by side. With none, the row is left out."""
    return ui.ActionRow(*buttons) if buttons else ""


def answer_message(answer: Answer) -> ui.LayoutView:
    """Show a result, with its picture and files below the text."""
    parts: list[Part] = [answer.text]
    for name in answer.files:
        address = f"attachment://{name}"
        if name.endswith(".png"):
            picture = discord.MediaGalleryItem(address, description=answer.alt_text)
            parts.append(ui.MediaGallery(picture))
        else:
            parts.append(ui.File(address))
    controls = [button(label, key, enabled=enabled) for label, key, enabled in answer.controls]
    return message(*parts, answer.caption, row(*controls))
