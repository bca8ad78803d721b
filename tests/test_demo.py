import os
import signal
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest
from playwright.sync_api import expect

from bot import __main__, __version__
from bot.parsing.typed_command import parse_command
from tests.browser import find_browser, open_demo, running_demo


def basecase(*arguments):
    return subprocess.run([sys.executable, "-m", "bot", *arguments], capture_output=True, text=True)


@pytest.mark.skipif(
    not find_browser() and not os.environ.get("CI"),
    reason="no Chromium on PATH: install it, or set CHROMIUM to a Chromium or Chrome executable",
)
def test_two_people_play_the_demo_in_chromium():
    with running_demo() as (process, address), open_demo(address) as demo:
        for result in "27 reaches 1 in 111 steps", "The minimum is -2":
            expect(demo.messages.filter(has_text=result)).to_have_count(1)
        demo.press(1)
        assert demo.board() == "X---O----"
        demo.press("Resign")

        for typed, reply in [
            ("/collatz 97", "97 reaches 1 in 118 steps"),
            ("/min 5 3 private:true", "Only you can see this"),
            ("/nonsense 1", "There is no /nonsense command"),
            ("/tictactoe opponent:Player2", "challenges you"),
        ]:
            demo.type(typed)
            expect(demo.last).to_contain_text(reply)
            expect(demo.last).to_be_in_viewport()

        demo.switch_to("Player2")
        demo.press("Accept")
        for turn, square in enumerate([1, 4, 2, 5, 3]):
            demo.switch_to(f"Player{turn % 2 + 1}")
            demo.press(square)
        expect(demo.last).to_contain_text("Player1 wins with 1-2-3")
    assert (process.returncode, process.stderr.read()) == (0, "")


def test_a_port_in_use_is_one_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = basecase("demo", "--no-browser", "--port", str(taken.getsockname()[1]))
    assert (result.returncode, result.stderr.count("\n"), "--port" in result.stderr) == (2, 1, True)


def test_the_demo_names_the_install_that_it_lacks(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # leave pytest's own handlers alone
    monkeypatch.setattr(sys, "argv", ["basecase", "demo"])
    with pytest.raises(SystemExit, match="2"):
        __main__.main()
    advice = capsys.readouterr().err
    assert 'pip install ".[demo]"' in advice
    assert f"pip install simcord=={version('simcord')} " in advice


def test_help_and_version():
    assert basecase("--version").stdout == f"basecase {__version__}\n"
    assert all(word in basecase("--help").stdout for word in ("demo", "DISCORD_TOKEN"))


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("/min", {}),
        ("/MIN 4 -2", {"numbers": "4 -2"}),
        ("/min 4: 5 private: true", {"numbers": "4: 5", "private": "true"}),
        ("/min private:false numbers:1 2", {"numbers": "1 2", "private": "false"}),
    ],
)
def test_a_command_typed_straight_through(typed, options):
    assert parse_command(typed, {"min": ["numbers", "private"]}) == ("min", options)
