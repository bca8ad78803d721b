"""Take the manual's screenshots from the demo: `make screenshots`.

Each screen is taken at a phone's width. Give a folder to keep every screen there, one to a file.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from tests.browser import Demo, open_demo, running_demo
from tests.chat import worst

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SHEETS = {
    "basecase.png": ("game", "analysis", "collatz"),
    "coach.png": ("lost", "review", "puzzle-slip"),
    "duel.png": ("challenge", "duel", "stats"),
}
TABLE = b"day;low;high\n2025-01-01;-3,5;4\n2025-01-02;-7,25;1,5\n"


def tour(demo: Demo) -> Iterator[str]:
    """Visit every kind of screen, and yield a name while each is the last message."""
    demo.press(1)
    demo.press(2)
    yield "game"
    while demo.offers("Resign"):
        demo.press(worst(demo.board()) + 1)
    yield "lost"
    for label, name in ("Review", "review"), ("Retry from here", "practice"), ("Hint", "hint"):
        demo.press(label)
        yield name

    demo.type("/tictactoe opponent:Player2")
    yield "challenge"
    demo.switch_to("Player2")
    demo.press("Accept")
    for turn, square in enumerate((5, 2, 1, 9, 4, 6, 7)):
        demo.switch_to(f"Player{turn % 2 + 1}")
        demo.press(square)
        if turn == 3:
            yield "duel"
    yield "duel-won"

    demo.type("/puzzle moves:3")
    yield "puzzle"
    demo.press(worst(demo.board()) + 1)
    yield "puzzle-slip"
    for name, command in {
        "analysis": "/analyze XO- -X- --O",
        "collatz": "/collatz 27",
        "collatz-huge": "/collatz 2^1000000-1",
        "min": "/min 1,5; 2,25; 0,75",
        "refusal": "/min 1,5 2,5",
        "simulate": "/simulate 10000",
        "stats": "/stats",
        "help": "/help",
        "forget": "/forget",
    }.items():
        demo.type(command)
        yield name
    demo.upload("temperatures.csv", TABLE)
    yield "minfile"


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    """Join screens into one picture, on the chat's own background."""
    size = sum(screen.width for screen in screens), max(screen.height for screen in screens)
    sheet = Image.new("RGB", size, screens[0].getpixel((screens[0].width - 1, 0)))
    for index, screen in enumerate(screens):
        sheet.paste(screen, (index * screen.width, 0))
    return sheet


def main() -> None:
    """Play the demo, and write the pictures."""
    screens = {}
    with running_demo() as (_, address), open_demo(address, 390, 1200, scale=1.5) as demo:
        for name in tour(demo):
            demo.page.mouse.move(0, 0)  # a message under the pointer is highlighted
            demo.page.evaluate("document.activeElement.blur()")
            screens[name] = Image.open(io.BytesIO(demo.last.screenshot())).convert("RGB")
    IMAGES.mkdir(exist_ok=True)
    for file, names in SHEETS.items():
        side_by_side([screens[name] for name in names]).save(IMAGES / file, optimize=True)
    for folder in map(Path, sys.argv[1:]):
        folder.mkdir(parents=True, exist_ok=True)
        for name, screen in screens.items():
            screen.save(folder / f"{name}.png")


if __name__ == "__main__":
    main()
