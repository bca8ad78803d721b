"""The frame that every message shares: one Components V2 container."""

from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.views.answer import Answer

BLUE, GREEN, RED, GREY = 0x5865F2, 0x23A55A, 0xDA373C, 0x80848E

Part = str | ui.Item[Any]
Button = dict[str, Any]  # as Discord takes it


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
    """Describe a button, for a `Row`."""
    return {
        "type": ComponentType.button.value,
        "custom_id": button_id,
        "label": label,
        "style": style.value,
        "disabled": not enabled,
    }


class Row(ui.Item[Any]):
    """Up to five buttons, side by side.

    ui.ActionRow and ui.Button carry callbacks that nothing here uses, and building them took a
    tenth of a move's CPU time.
    """

    def __init__(self, *buttons: Button) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._buttons = list(buttons)

    def to_component_dict(self) -> dict[str, Any]:
        """Give the row as Discord takes it."""
        return {"type": ComponentType.action_row.value, "components": self._buttons}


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
    return message(*parts)
