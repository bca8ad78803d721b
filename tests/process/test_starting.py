"""A host's first start: it works, or one message names the fix."""

import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from bot.games.database import open_database
from tests.rig import eventually
from tests.rig.process import TOKEN


async def failed_start(rig, **settings):
    await rig.bot.launch(rig.api.url, settings)
    status = await rig.bot.exit_status()
    assert TOKEN not in rig.bot.log
    return status, rig.bot.log


async def test_a_normal_start_logs_the_invite_link_and_no_warning(rig):
    await eventually(lambda: "Ready" in rig.bot.log)
    assert "scope=bot+applications.commands" in rig.bot.log
    assert all(" INFO " in line for line in rig.bot.log.splitlines())
    assert rig.database_path.exists()
    for command in rig.api.commands.values():
        assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], None)


async def test_no_token_reaches_the_log_even_at_debug(idle_rig):
    await idle_rig.start(LOG_LEVEL="debug")
    board = await idle_rig.slash("tictactoe")
    idle_rig.fail("POST /interactions", 403, times=2)
    await idle_rig.click(board, 5, wait=0)
    await eventually(lambda: "did not take an error message" in idle_rig.bot.log)
    await idle_rig.bot.stop(signal.SIGTERM)
    assert " DEBUG " in idle_rig.bot.log
    assert TOKEN not in idle_rig.bot.log
    assert "itoken" not in idle_rig.bot.log


async def test_the_token_can_come_from_a_windows_env_file(idle_rig, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN = "Bot {TOKEN}"\r\n', encoding="utf-16")
    await idle_rig.start(DISCORD_TOKEN="")
    assert "/collatz" in (await idle_rig.slash("help")).text


async def test_no_token_gives_the_steps_and_points_to_the_demo(idle_rig):
    status, log = await failed_start(idle_rig, DISCORD_TOKEN="")
    assert (status, "Reset Token" in log, "make demo" in log) == (2, True, True)
    assert not idle_rig.database_path.exists()


@pytest.mark.parametrize(
    ("route", "http_status", "exit_status", "advice"),
    [
        ("GET /users/@me", 401, 2, "DISCORD_TOKEN"),
        ("PUT /applications", 403, 2, "applications.commands"),
        ("GET /users/@me", 503, 1, "HTTP 503"),
    ],
)
async def test_a_refusal_at_the_start_names_the_fix(
    idle_rig, route, http_status, exit_status, advice
):
    idle_rig.fail(route, http_status)
    status, log = await failed_start(idle_rig)
    assert (status, advice in log) == (exit_status, True)


async def test_a_token_that_is_reset_while_running_is_explained(rig):
    await rig.gateway.drop(4004)
    assert await rig.bot.exit_status() == 2
    assert "DISCORD_TOKEN" in rig.bot.log


async def test_no_network_is_explained(idle_rig):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        status, log = await failed_start(idle_rig, RIG_URL=url)
    assert (status, "network connection" in log) == (1, True)


async def test_a_bad_log_level_is_named(idle_rig):
    status, log = await failed_start(idle_rig, LOG_LEVEL="loud")
    assert (status, log.count("\n"), "LOG_LEVEL" in log) == (2, 1, True)


async def test_a_database_from_a_newer_release_is_one_message(idle_rig):
    open_database(idle_rig.database_path).close()
    with closing(sqlite3.connect(idle_rig.database_path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    status, log = await failed_start(idle_rig)
    assert (status, log.count("\n"), "newer release" in log) == (2, 1, True)


async def test_a_blocked_gateway_is_explained(idle_rig):
    idle_rig.gateway.blocked, idle_rig.expected_error = True, "Failed to connect"
    status, log = await failed_start(idle_rig)
    assert (status, "WebSocket" in log) == (1, True)


async def test_sigterm_while_the_libraries_load_is_clean(idle_rig, tmp_path):
    (tmp_path / "aiohttp.py").write_text("import time; print('loading', flush=True); time.sleep(9)")
    await idle_rig.bot.launch(idle_rig.api.url, {})
    await eventually(lambda: "loading" in idle_rig.bot.log)
    assert await idle_rig.bot.stop(signal.SIGTERM) == 0
