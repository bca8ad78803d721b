import logging
import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot import button_ids
from bot.errors import Refusal, SetupError, StorageError
from bot.games import service
from bot.games.game import Game
from bot.games.rules import Click
from bot.games.storage import database
from bot.games.storage.database import Database, open_database
from bot.games.storage.store import Record, Store

FORMAT_1 = (Path(__file__).parent / "format_1.sql").read_text()
CHANNEL, FIRST, SECOND = 1456074443980800009, 1456074443980800010, 1456074443980800011
OLD_ROWS = "SELECT id, channel_id, owner_id, moves, status, result, version FROM games"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


async def test_a_format_1_database_opens_with_its_games_and_records(tmp_path):
    run_sql(path := tmp_path / "old.db", FORMAT_1)
    before = rows(path, OLD_ROWS)
    with closing(Database(path)) as opened:
        assert rows(path, OLD_ROWS) == before
        assert await opened.run(Store.record, FIRST) == Record({"unbeatable": (0, 3, 1)}, 2)
        assert await opened.run(Store.record, SECOND) == Record({"unbeatable": (0, 0, 1)}, 0)
        game = await opened.run(Store.open_game, FIRST, CHANNEL)
        moved = await opened.run(service.click, Click(game.id, 1, 1, FIRST, 0, 0))
        assert game.board == "X---O----"
        assert moved.board == "XXO-O----"


def test_a_retry_of_what_is_no_position_of_its_game_is_refused():
    with closing(open_database(Path(":memory:"))) as connection:
        (store := Store(connection)).add(Game(1, 1, 1))
        with pytest.raises(Refusal, match="no longer applies"):
            service.retry(store, service.Request(2, 1, 1, 0), 1, "015/348/6")


def test_every_button_id_that_was_ever_sent_is_still_understood():
    actions = "1", "9", "resign", "rematch", "accept", "decline", "hint", "claim", "again", "review"
    assert all(button_ids.GAME.fullmatch(f"game:1456074443980800039:1:{a}") for a in actions)
    assert button_ids.RETRY.fullmatch("retry:1456074443980800039:XXO-O----")
    assert all(button_ids.POSITION.fullmatch(f"position:-O--X----:{a}") for a in ("1", "play"))
    assert all(map(button_ids.FORGET.fullmatch, ["forget:yes", "forget:no"]))


def test_a_migration_that_fails_leaves_the_old_format_whole(tmp_path, monkeypatch):
    run_sql(path := tmp_path / "old.db", FORMAT_1)
    before, scripts = rows(path, "SELECT * FROM games"), database.migrations()
    monkeypatch.setattr(database, "migrations", lambda: [*scripts, "SELECT * FROM nowhere;"])
    with pytest.raises(SetupError):
        open_database(path)
    assert rows(path, "PRAGMA user_version") == [(1,)]
    assert rows(path, "SELECT * FROM games") == before


def not_sqlite(path):
    path.write_text("Dear diary\n" * 500)


def cut_short(path):
    open_database(path).close()
    path.write_bytes(path.read_bytes()[:6000])


def overwritten_inside(path):
    open_database(path).close()
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


def newer(path):
    open_database(path).close()
    run_sql(path, f"PRAGMA user_version = {len(database.migrations()) + 1}")


def lost_a_table(path):
    open_database(path).close()
    run_sql(path, "DROP TABLE tallies")


def another_programs(path):
    run_sql(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (not_sqlite, "damaged"),
        (cut_short, "damaged"),
        (overwritten_inside, "damaged"),
        (lost_a_table, "damaged"),
        (newer, "newer release"),
        (another_programs, "not one of Basecase's"),
    ],
)
def test_an_unusable_database_is_named_and_left_untouched(tmp_path, make, cause):
    make(path := tmp_path / "odd name #1.db")
    before = path.read_bytes()
    with pytest.raises(SetupError, match=f"{path}.*{cause}.*DATABASE_PATH"):
        open_database(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == before


def test_a_place_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    open_database(existing := tmp_path / "games.db").close()
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    for path in tmp_path, existing / "below.db", existing:
        with pytest.raises(SetupError, match=f"Cannot write to the database {path}.*DATABASE_PATH"):
            open_database(path)


def test_no_query_scans_a_table():
    with closing(open_database(Path(":memory:"))) as connection:
        store, queries = Store(connection), []
        connection.set_trace_callback(queries.append)
        service.start(store, service.Request(1, 1, 1, 0), service.Options())
        service.click(store, Click(1, 0, 4, 1, 0, 0))
        store.record(1)
        service.forget(store, 1, 0)
        connection.set_trace_callback(None)
        plans = [row[-1] for q in queries for row in connection.execute(f"EXPLAIN QUERY PLAN {q}")]
    assert any("open_games" in plan for plan in plans)
    assert not [plan for plan in plans if plan.startswith("SCAN")]


def test_a_log_file_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    with closing(open_database(path := tmp_path / "games.db")):
        monkeypatch.setattr(os, "access", lambda file, _: not file.name.endswith("-wal"))
        with pytest.raises(SetupError, match=r"may not write to .*games\.db-wal"):
            open_database(path)


async def test_damage_while_running_names_the_file_and_the_fix(tmp_path):
    open_database(path := tmp_path / "games.db").close()
    with closing(Database(path)) as opened:
        path.write_bytes(path.read_bytes()[:4096] + b"\xff" * (path.stat().st_size - 4096))
        with pytest.raises(StorageError, match=f"{path} is damaged.*backup"):
            await opened.run(Store.record, 1)


@pytest.mark.parametrize("obstacle", [None, "a reader", "a large file"])
async def test_no_byte_of_a_forgotten_id_stays_on_disk(tmp_path, monkeypatch, obstacle):
    people = [random.getrandbits(61) + 2**61 for _ in range(400)]

    def play(store):  # enough to split pages, which leaves stale copies in them
        for number in range(10_000):
            store.add(game := Game(number, number, random.choice(people)))
            store.update(replace(game, status="resigned", result="O", moves="4017", version=1))

    def traces():
        on_disk = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        return [person for person in people[:300] if person.to_bytes(8) in on_disk]

    path = tmp_path / "games.db"
    with closing(Database(path)) as opened, closing(sqlite3.connect(path)) as reader:
        await opened.run(play)
        if obstacle == "a reader":
            reader.executescript("BEGIN; SELECT * FROM tallies;")
        if obstacle == "a large file":
            monkeypatch.setattr(database, "_QUICK_TO_REWRITE_BYTES", 0)
        for person in people[:300]:
            await opened.run(service.forget, person, 0)
        await opened.scrub()
        assert obstacle or not traces()
    assert not traces()


def test_processes_that_start_together_upgrade_an_old_file_once(tmp_path):
    for attempt in range(5):
        run_sql(path := tmp_path / f"{attempt}.db", FORMAT_1)
        with ThreadPoolExecutor(4) as threads:
            for opened in list(threads.map(open_database, [path] * 4)):
                assert Store(opened).record(FIRST) == Record({"unbeatable": (0, 3, 1)}, 2)
                opened.close()


def test_only_a_new_file_is_logged_as_created(tmp_path, caplog):
    caplog.set_level(logging.INFO, "bot")
    for _ in range(2):
        open_database(path := tmp_path / "games.db").close()
    assert caplog.messages == [
        f"Created a new database at {path}.",
        f"Using the database at {path}.",
    ]
