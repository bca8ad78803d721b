"""The host's settings: from the environment, then from `.env` in the working folder."""

import io
import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import SetupError
from bot.parsing.encoding import decode

TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications and choose your application, or create one.
  2. Under Bot, press Reset Token and copy the token.
  3. Copy .env.example to .env in the folder that you run Basecase from, or create that file.
  4. Put the token in it, after DISCORD_TOKEN=

To try Basecase first, with no token: `make demo` or `basecase demo`."""

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_QUOTES = "\"'`‘’“”<> \t\r\n"
# What else the developer portal offers to copy. None of them has the token's dots.
_NOT_TOKENS = {
    r"(?i)[^.]*(your|here|paste|token|change.?me|xxx)[^.]*|\.+": "is still a placeholder",
    r"\d{17,20}": "looks like the application ID, which is not the token",
    r"[0-9a-f]{64}": "looks like the public key, which is not the token",
    r"[\w-]{32}": "looks like the client secret, which is not the token",
    r"(?s).*[^!-~].*": "has a space, a line break or another character that no token has",
}
# Inside double quotes, dotenv reads the \t of C:\temp as a tab. No path means that.
_UNDO_ESCAPES = str.maketrans(
    {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"}
)


@dataclass(frozen=True)
class Settings:
    """Everything that a host can set."""

    token: str = field(repr=False)
    database_path: Path
    log_level: int


def load_settings() -> Settings:
    """Read and check the settings. An empty one counts as missing."""
    from_file = _read_env_file(Path(".env"))

    def setting(name: str) -> str:
        return os.environ.get(name, "").strip(_QUOTES) or from_file.get(name, "").strip(_QUOTES)

    path = setting("DATABASE_PATH").translate(_UNDO_ESCAPES) or "data/basecase.db"
    return Settings(
        log_level=_log_level(setting("LOG_LEVEL") or "INFO"),
        token=_token(setting("DISCORD_TOKEN")),
        database_path=Path(os.path.expanduser(path)),  # noqa: PTH111 (Path's raises on ~nobody)
    )


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise SetupError(
            f"Cannot read {path.resolve()}: {error.strerror}. "
            "Let the account that runs Basecase read it."
        ) from None
    text = text.replace("ÿþ", "")  # PowerShell's >> adds UTF-16, mark and all, to any file
    values = dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name.upper(): value or "" for name, value in values.items()}


def _token(value: str) -> str:
    """Tidy a pasted token. No message may repeat it."""
    token = re.sub(r"(?i)^bot\s+", "", value).strip(_QUOTES)
    if not token and Path(".env.txt").exists():
        raise SetupError("DISCORD_TOKEN is not set. Rename .env.txt to .env, with no .txt.")
    if not token:
        raise SetupError(f"DISCORD_TOKEN is not set. To get a token:\n\n{TOKEN_STEPS}")
    for pattern, problem in _NOT_TOKENS.items():
        if re.fullmatch(pattern, token):
            raise SetupError(f"DISCORD_TOKEN {problem}. To get the token:\n\n{TOKEN_STEPS}")
    return token


def _log_level(value: str) -> int:
    level = logging.getLevelNamesMapping().get(value.upper())
    if not level:
        # Anything long may be a token on the wrong line.
        shown = repr(value) if len(value) < 20 else "not a level"
        raise SetupError(f"LOG_LEVEL is {shown}. Set it to one of {', '.join(_LOG_LEVELS)}.")
    return level
