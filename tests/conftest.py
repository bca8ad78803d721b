import logging
import random

import pytest
import simcord
from hypothesis import settings

from bot.app import Basecase
from bot.games.database import Database
from tests.chat import Chat

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


@pytest.fixture(autouse=True)
def logged_errors():
    """Fail any test that logs an ERROR. One that expects an error pops it from this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not [handler.format(record) for record in records]


@pytest.fixture
async def chat(tmp_path):
    path = tmp_path / "data" / "basecase.db"
    env = simcord.Env(Basecase(Database(path)), shard_count=1, settle_timeout=60)
    await env.start()
    yield Chat(env, path)
    await env.bot.close()
    await env.shutdown()
    env.raise_errors()
