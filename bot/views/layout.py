"""The frame that every message shares: one Components V2 container.

Components are built as the plain data that Discord is sent. discord.py's own classes are made to
be kept and called back, and building a board from them was a quarter of what a move cost.
"""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ComponentType, SeparatorSpacing, ui

from bot.views.answer import Answer

BLUE, GREEN, RED, GREY = 0x5865F2, 0x23A55A, 0xDA373C, 0x80848E
MOST_COMPONENTS, MOST_IN_A_ROW = 40, 5

Component = dict[str, Any]
Part = str | Component
Button = Component

GAP: Component = {
    "type": ComponentType.separator.value,
    "divider": True,
    "spacing": SeparatorSpacing.large.value,
}


class Message(ui.LayoutView):
    """Finished components, in the form in which discord.py sends them."""

    def __init__(self, container: Component) -> None:
        super().__init__(timeout=None)
        self._container = container
        self.stop()  # discord.py keeps every view that it sends, unless it is already stopped

    def to_components(self) -> list[Component]:
        """Give what is sent."""
        return [self._container]

    def has_components_v2(self) -> bool:
        """Have discord.py set the message's flag."""
        return True


def message(*parts: Part, colour: int = BLUE) -> Message:
    """Stack text and components into a message. Empty text is left out."""
    items = [_text(part) if isinstance(part, str) else part for part in parts if part]
    kind = ComponentType.container.value
    return Message({"type": kind, "accent_color": colour, "components": items})


def room_beside(parts: Sequence[Part]) -> int:
    """Count the components that a message of these parts could still take."""
    inner = sum(len(part.get("components", ())) for part in parts if isinstance(part, dict))
    return MOST_COMPONENTS - 1 - sum(map(bool, parts)) - inner  # the container counts too


def button(
    label: str, button_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Button:
    """Make a button. Its id says what it does, so it needs no callback."""
    return {
        "type": ComponentType.button.value,
        "style": style.value,
        "disabled": not enabled,
        "label": label,
        "custom_id": button_id,
    }


def row(*buttons: Button) -> Part:
    """Put up to five buttons side by side. With none, the row is left out."""
    return {"type": ComponentType.action_row.value, "components": [*buttons]} if buttons else ""


def answer_message(answer: Answer) -> Message:
    """Show a result, with its picture and files below the text."""
    files = [_file(name, answer.alt_text) for name in answer.files]
    controls = [button(label, key, enabled=enabled) for label, key, enabled in answer.controls]
    return message(answer.text, *files, answer.caption, row(*controls))


def _text(markdown: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": markdown}


def _file(name: str, alt_text: str) -> Component:
    address = {"url": f"attachment://{name}"}
    if not name.endswith(".png"):
        return {"type": ComponentType.file.value, "file": address}
    picture = {"media": address, "description": alt_text or None}
    return {"type": ComponentType.media_gallery.value, "items": [picture]}
