import logging
import ssl
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bot.errors import SetupError
from bot.hosting import serve
from bot.hosting.logs import _HideTokens
from bot.settings import Settings, load_settings

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.abcdef.not-a-real-token"
NAMES = "DISCORD_TOKEN", "DATABASE_PATH", "LOG_LEVEL"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "line", ["{}={}\n", '{} = "{}" \r\n', "export {}='{}' # why\r", "{}=“{}”\n"]
)
def test_an_env_file_works_however_it_was_saved(env_file, encoding, line):
    values = TOKEN, r"C:\temp\né ${x}\new.db", "warning"
    env_file.write_bytes("".join(map(line.format, NAMES, values)).encode(encoding))
    assert load_settings() == Settings(TOKEN, Path(values[1]), logging.WARNING)


def test_a_line_that_powershell_appended_to_the_example_is_read(env_file):
    example = (Path(__file__).parents[1] / ".env.example").read_bytes()
    assert all(name.encode() in example for name in NAMES)
    env_file.write_bytes(example + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16"))
    assert load_settings() == Settings(TOKEN, Path("data/basecase.db"), logging.INFO)


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}\nLOG_LEVEL=ERROR\n")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("LOG_LEVEL", "debug")
    assert (load_settings().token, load_settings().log_level) == (TOKEN, logging.DEBUG)


@pytest.mark.parametrize("pasted", ['"{}"', "Bot {}", " '{}'\n", '"bot {}"', "<{}>"])
def test_a_token_is_tidied(monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted.format(TOKEN))
    assert load_settings().token == TOKEN
    assert TOKEN not in repr(load_settings())


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("your-token-here", "placeholder"),
        ("aB3dE6gH9jK2mN5pQ8sT1vW4yZ7_c-0f", "client secret"),
        ("123456789012345678", "application ID"),
        ("0f" * 32, "public key"),
        (TOKEN[:20] + "\n" + TOKEN[20:], "line break"),
        (TOKEN + "é", "character"),
    ],
)
def test_what_is_not_a_token_is_named_but_never_printed(monkeypatch, value, cause):
    monkeypatch.setenv("DISCORD_TOKEN", value)
    with pytest.raises(SetupError, match=f"DISCORD_TOKEN.*{cause}") as raised:
        load_settings()
    assert value[:15] not in str(raised.value)


def test_notepads_extra_extension_is_noticed(env_file):
    env_file.with_name(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    with pytest.raises(SetupError, match=r"Rename \.env\.txt"):
        load_settings()


def test_a_token_on_the_log_level_line_is_not_printed(monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", TOKEN)
    with pytest.raises(SetupError, match="LOG_LEVEL is not a level"):
        load_settings()


def test_tokens_are_blanked_in_tracebacks():
    error = OSError(f"{TOKEN} /api/v10/interactions/1/secret/callback '/webhooks/2/secret'")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (OSError, error, None)})
    assert _HideTokens(TOKEN).format(record).splitlines()[-1] == (
        "OSError: [token] /api/v10/interactions/1/[token]/callback '/webhooks/2/[token]'"
    )


async def test_a_certificate_error_names_the_macos_fix():
    async def start(token):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())

    with pytest.raises(SetupError, match=r"Install Certificates\.command"):
        await serve._connect(SimpleNamespace(start=start), TOKEN)
