"""The store, on SQLite and on PostgreSQL. Each `connect()` stands for a process."""

import asyncio
import logging
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.errors import Refusal, StorageError
from bot.games import daily, service, standings
from bot.games.game import DAY_SECONDS, Game, Marks, Mode, Status
from bot.games.rules import Action, Click
from bot.games.service import Options, Request
from bot.games.storage.store import Record, Store
from bot.languages import current_locale, speaking
from engine.tictactoe.players import Level
from engine.variants import FIVE

GUILD, CHANNEL, ANN, BEN = (2**62 + number for number in range(4))
NOW = 2**32  # beyond what four bytes hold
ODD_NAME = "100% o'Neil? \\ %s 名前 🎲"


def request(game_id, user=ANN, channel=CHANNEL):
    return Request(game_id, channel, user, NOW, ODD_NAME, guild_id=GUILD)


def press(store, game_id, user, action):
    version = store.get(game_id).version
    return service.click(store, Click(game_id, version, action, user, NOW, 0, guild_id=GUILD))


def duel_one_move_from_a_win(store, game_id, opponent=BEN, channel=CHANNEL):
    service.start(store, request(game_id, ANN, channel), Options(Mode.DUEL, opponent))
    press(store, game_id, opponent, Action.ACCEPT)
    for turn, slot in enumerate([0, 3, 1, 4]):
        press(store, game_id, (ANN, opponent)[turn % 2], slot)


async def race(connect, *works):
    """Run each in a process of its own. None ends before all have read, unless one is locked."""
    everyone = threading.Barrier(len(works))

    def meeting(store, work):
        store.get(0)  # from here on, it cannot see what the others commit
        with suppress(threading.BrokenBarrierError):
            everyone.wait(0.2)
        everyone.abort()  # a second attempt waits for nobody
        return work(store)

    databases = [connect() for _ in works]
    runs = (database.run(meeting, work) for database, work in zip(databases, works, strict=True))
    return await asyncio.gather(*runs)


async def test_a_game_comes_back_as_it_went_in(connect):
    game = Game(2**63 - 1, CHANNEL, ANN, Mode.DUEL, "O", Level.EASY, BEN, FIVE.start)
    game = replace(game, variant=FIVE, marks=list(Marks)[-1], owner_name=ODD_NAME, changed_at=NOW)
    await connect().run(Store.add, game)
    assert await connect().run(Store.get, game.id) == game


async def test_an_outdated_update_is_rejected_with_all_of_its_transaction(connect):
    def update_twice(store):
        store.add(game := Game(1, 1, 1))
        store.update(replace(game, version=1))
        store.update(replace(game, version=1))

    database = connect()
    with pytest.raises(StorageError):
        await database.run(update_twice)
    assert await database.run(Store.get, 1) is None


async def test_a_transaction_speaks_the_language_of_whoever_asked(connect):
    with speaking("de"):
        assert await connect().run(lambda store: current_locale()) == "de"


async def test_a_duel_is_recorded_rated_shared_and_forgotten(connect):
    run = connect().run
    await run(duel_one_move_from_a_win, 1)
    won = await run(press, 1, ANN, 2)
    assert await run(Store.record, ANN) == Record({"duel": (1, 0, 0)}, 1)
    await run(Store.set_streak, BEN, 3, 100)
    board = await run(standings.leaderboard, GUILD, BEN, "", 100)
    assert [(row.user_id, row.points) for row in board.ratings.top] == [(ANN, 1016), (BEN, 984)]
    assert board.ratings.own_place == 2
    assert [(row.user_id, row.points) for row in board.streaks.top] == [(BEN, 3)]

    await run(service.share, won, NOW)
    with pytest.raises(Refusal, match="just shared"):
        await run(service.share, won, NOW)

    assert await run(service.forget, BEN, NOW)
    assert not await run(service.forget, BEN, NOW)
    assert await run(Store.erased_duel, 1) == (ANN, ODD_NAME, 1)
    assert await run(Store.rating, GUILD, BEN) is None


async def test_a_challenge_is_called_off_and_tidied_away(connect):
    run = connect().run
    await run(service.start, request(1), Options(Mode.DUEL, BEN))
    assert await run(Store.pings_sent, ANN, BEN, 0) == 1
    await run(service.call_off, 1, NOW)
    assert await run(Store.pings_sent, ANN, BEN, 0) == 0
    assert not await run(service.tidy, NOW + DAY_SECONDS)
    assert await run(service.tidy, NOW + 31 * DAY_SECONDS)
    assert await run(Store.get, 1) is None


async def test_processes_that_start_together_create_the_database_once(connect, caplog):
    caplog.set_level(logging.INFO, "bot")
    with ThreadPoolExecutor(4) as threads:
        databases = list(threads.map(lambda _: connect(), range(4)))
    assert Counter(line.split()[0] for line in caplog.messages) == {"Created": 1, "Using": 3}
    await databases[0].run(Store.add, Game(1, 1, 1))
    assert await databases[3].run(Store.get, 1)


async def test_two_starts_by_one_person_leave_one_open_game(connect):
    def start(game_id):
        return lambda store: service.start(store, request(game_id), Options())

    await race(connect, start(1), start(2))
    stored = await connect().run(lambda store: [store.get(1), store.get(2)])
    assert stored.count(None) == 1


async def test_of_two_clicks_on_one_board_one_is_saved(connect):
    await connect().run(Store.add, game := Game(1, CHANNEL, ANN))

    def save(moves):
        return lambda store: service.save(store, replace(game, moves=moves, version=1))

    saved = await race(connect, save("04"), save("40"))
    assert list(filter(None, saved)) == [await connect().run(Store.get, 1)]


async def test_challenges_at_once_keep_to_the_ping_limit(connect):
    def challenge(n):
        return lambda store: service.start(store, request(n, channel=n), Options(Mode.DUEL, BEN))

    started = await race(connect, *map(challenge, range(1, service.MOST_PINGS + 3)))
    assert [each.ping for each in started].count(BEN) == service.MOST_PINGS


async def test_two_wins_at_once_both_reach_the_rating(connect):
    run = connect().run
    for game_id in 1, 2:
        await run(duel_one_move_from_a_win, game_id, BEN + game_id, game_id)
    await race(connect, lambda s: press(s, 1, ANN, 2), lambda s: press(s, 2, ANN, 2))
    assert await run(Store.rating, GUILD, ANN) == 1000 + 16 + 15  # the second as the favourite
    assert await run(Store.record, ANN) == Record({"duel": (2, 0, 0)}, 2)


async def test_the_first_daily_puzzles_at_once_are_one_position_and_one_game_each(connect):
    def open_puzzle(game_id, user, position):
        made = Game(game_id, CHANNEL, user, start=position, goal=3)
        return lambda store: daily.open_puzzle(store, request(game_id, user), made)

    first, again, other = await race(
        connect,
        open_puzzle(1, ANN, "XO-------"),
        open_puzzle(2, ANN, "X-O------"),
        open_puzzle(3, BEN, "X--O-----"),
    )
    assert first == again
    assert other.start == first.start
    assert other.status is Status.PLAYING


async def test_a_crowd_that_changes_one_row_loses_no_change(connect):
    def count(store):
        store.set_fact("visits", store.fact("visits") + 1)

    databases = [connect() for _ in range(3)]
    await asyncio.gather(*(database.run(count) for database in databases * 10))
    assert await databases[0].run(Store.fact, "visits") == 30
