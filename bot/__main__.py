"""The `basecase` command."""

import argparse
import asyncio
import importlib.util
import logging
import signal
import sys

from bot import __version__
from bot.errors import SetupError
from bot.hosting.logs import set_up_logging
from bot.settings import load_settings

_DEMO_PACKAGES = {  # by the module that each provides
    "simcord": "simcord==3.2.1",
    "linkify_it": "linkify-it-py",
    "markdown_it": "markdown-it-py",
    "regex": "regex",
    **({"tzdata": "tzdata"} if sys.platform == "win32" else {}),
}


def main() -> None:
    """Run the bot or its demo. A problem with the set-up is one message, not a traceback."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # for now, the same as Ctrl-C
    arguments = _parser().parse_args()
    try:
        if arguments.command == "demo":
            _run_demo(arguments.port, open_browser=not arguments.no_browser)
        else:
            _run_bot()
    except SetupError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:  # before the signal handlers are in place
        pass


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="basecase",
        description="A Discord bot for three classic recursions. With no command, it connects to "
        "Discord, registers its slash commands and logs its invite link.",
        epilog="Settings come from the environment, then from .env in the working folder: "
        "DISCORD_TOKEN, DATABASE_PATH (default data/basecase.db) and LOG_LEVEL (default INFO).",
    )
    parser.add_argument("--version", action="version", version=f"basecase {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands")
    about = "play with the bot in a local browser page, with no token"
    demo = commands.add_parser("demo", help=about, description=about)
    demo.add_argument("--port", type=int, default=0, metavar="N", help="default: any free port")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


# These two import late. The worker process loads this module too, and has no use for discord.py.


def _run_bot() -> None:
    settings = load_settings()
    set_up_logging(settings.log_level, settings.token)
    from bot.hosting.serve import serve

    asyncio.run(serve(settings))


def _run_demo(port: int, *, open_browser: bool) -> None:
    if not all(map(importlib.util.find_spec, _DEMO_PACKAGES)):
        raise SetupError(
            "The demo needs Basecase's `demo` extra. In a clone of Basecase, run:\n\n"
            '  pip install ".[demo]"\n\n'
            "Anywhere else, install what the extra holds:\n\n"
            f"  pip install {' '.join(_DEMO_PACKAGES.values())}"
        )
    set_up_logging(logging.ERROR)  # simcord builds a spare client, which warns about voice
    from bot.demo import run_demo

    asyncio.run(run_demo(port, open_browser=open_browser))


if __name__ == "__main__":
    main()
