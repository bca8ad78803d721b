"""The bot, with a clock that runs ahead by the seconds in the file `ahead`."""

import time
from pathlib import Path


def now():
    ahead = Path("ahead")
    return int(time.time()) + (int(ahead.read_text()) if ahead.exists() else 0)


if __name__ == "__main__":
    from bot.__main__ import main
    from bot.app import Basecase

    Basecase.now = staticmethod(now)
    main()
