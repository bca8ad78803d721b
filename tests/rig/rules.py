"""Reading a Components V2 message, and checking it against Discord's documented limits."""

import re

EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, SECTION, TEXT, GALLERY, FILE, CONTAINER = 1, 2, 9, 10, 12, 13, 17
BLUE, GREY, GREEN, RED = 1, 2, 3, 4  # a button's styles
MOST_CHILDREN = {ROW: 5, SECTION: 3, CONTAINER: 40}


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def _bare(label):
    """Take off the padding and the keycap, which only set a button's width."""
    return re.sub("[\u2004-\u200b\ufe0f\u20e3]", "", label)


class Readable:
    """What a person sees in a message. A subclass supplies `components`."""

    def parts(self, kind):
        return [part for part in walk(self.components) if part["type"] == kind]

    text = property(lambda self: "\n".join(part["content"] for part in self.parts(TEXT)))
    first_line = property(lambda self: self.text.partition("\n")[0])
    buttons = property(lambda self: self.parts(BUTTON))
    labels = property(lambda self: [_bare(button["label"]) for button in self.buttons])
    squares = property(lambda self: self.buttons[: 25 if len(self.buttons) >= 25 else 9])
    controls = property(lambda self: self.labels[len(self.squares) :])

    @property
    def board(self):
        labels = self.labels[: len(self.squares)]
        return "".join(re.sub(r"\d+", "-", label) for label in labels).replace("⭕", "O")

    @property
    def accent(self):
        """Name the strongest colour in the bar down the message's side."""
        levels = self.parts(CONTAINER)[0]["accent_color"].to_bytes(3)
        return ["red", "green", "blue"][levels.index(max(levels))]

    def coloured(self, style):
        return [number for number, b in enumerate(self.squares, 1) if b["style"] == style]

    def button(self, label):
        """Find a button by its label, or a free square by its number."""
        wide = isinstance(label, int) and len(self.squares) > 9
        return self.buttons[self.labels.index(f"{label:02}" if wide else str(label))]


def message_faults(message, uploaded):
    parts = list(walk(message["components"]))
    text = "".join(part.get("content", "") for part in parts)
    ids = [part["custom_id"] for part in parts if part["type"] == BUTTON]
    media = [item["media"] for part in parts for item in part.get("items", [])]
    media += [part["file"] for part in parts if part["type"] == FILE]
    rules = {
        "at most 40 components": len(parts) <= 40,
        "at most 4,000 characters": len(text.encode("utf-16-le")) <= 2 * 4000,
        "no content beside components V2": not (message["flags"] & V2 and message["content"]),
        "button ids are unique": len(ids) == len(set(ids)),
        "button ids have 1 to 100 characters": all(0 < len(key) <= 100 for key in ids),
        "files that are shown were uploaded": all(
            item["url"].removeprefix("attachment://") in uploaded for item in media
        ),
        "no component is empty or overfull": all(
            0 < len(part["components"]) <= MOST_CHILDREN[part["type"]]
            for part in parts
            if part["type"] in MOST_CHILDREN
        ),
    }
    return [rule for rule, holds in rules.items() if not holds]
