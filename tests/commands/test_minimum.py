"""/min and /minfile, as their replies read."""

import asyncio

import pytest

from bot.cogs import minimum as numbers
from bot.errors import Refusal
from bot.jobs.minimum import LIGHT_BYTES


@pytest.mark.parametrize(
    ("typed", "first_line", "detail"),
    [
        ("4 -2 7.5", "**-2**", "3 numbers read. It is item 2, and occurs once."),
        ("0, 2, -5, -2, -5.0", "**-5**", "5 numbers read. It occurs 2 times, first as item 3."),
        ("9007199254740993 9007199254740992", "**9,007,199,254,740,992**", "item 2"),
        ("−,750; 1", "**-0.75**", "Read as: -0.75; 1"),
        ("1.25e4", "**12,500**", "1 number read"),
    ],
)
async def test_min_gives_the_minimum_and_shows_how_it_read(chat, typed, first_line, detail):
    answer = await chat.slash("min", numbers=typed)
    assert (answer.first_line, answer.private) == (f"The minimum is {first_line}", False)
    assert detail in answer.text


@pytest.mark.parametrize(
    ("typed", "cause"), [("3 x 5", "Item 2, `x`"), ("@everyone`" * 600, "Item 1")], ids=range(2)
)
async def test_a_bad_list_gets_the_cause_and_an_example_in_private(chat, typed, cause):
    refusal = await chat.slash("min", numbers=typed)
    assert refusal.private
    assert cause in refusal.text
    assert "`/min " in refusal.text


async def test_the_longest_lists_are_answered(chat):
    assert "(6,000 digits)" in (await chat.slash("min", numbers="7" * 6000)).first_line
    assert "3,000 numbers read" in (await chat.slash("min", numbers="7 " * 3000)).text


async def test_minfile_gives_each_column_with_its_row_and_says_what_it_skipped(chat):
    table = "Winter\n\nday;low;high;wind\nMon;-3,5;4;2\nTue;-7,25;NA;calm\nWed;0;1,5;3\n"
    answer = await chat.slash("minfile", file=("t.xlsx", table.encode("utf-16")), private=True)
    assert answer.private
    assert answer.text.splitlines() == [
        "The minimum of each of **2 columns**, from 5 numbers:",
        "- `low`: **-7.25** (row 5)",
        "- `high`: **1.5** (row 6)",
        "",
        "-# Left out `wind`: row 5 has `calm`, which is not a number.",
        "-# Not numbers: `day`.",
        "-# Skipped 1 gap.",
        "-# Skipped 1 row outside the data: 1 (`Winter`).",
    ]


async def test_one_numeric_column_is_answered_as_a_list(chat):
    answer = await chat.slash("minfile", file=("s.csv", b"name,score\nA,71\nB,\nC,58\n"))
    assert answer.text.splitlines()[:2] == [
        "The minimum is **58**",
        "2 numbers read from `score`. It is in row 4, and occurs once.",
    ]


async def test_a_table_too_wide_for_a_message_comes_whole_in_a_file(chat):
    table = "\n".join(",".join(f"{prefix}{i}" for i in range(600)) for prefix in ("c", "1", "-"))
    answer = await chat.slash("minfile", file=("wide.csv", table.encode()))
    assert "**600 columns**" in answer.first_line
    assert "`c599`: -599 (row 3)" in (await answer.files())["minimums.txt"].decode()


async def test_a_large_file_is_read_in_the_worker(chat):
    data = "\n".join(map(str, range(50_000, 0, -1))).encode()
    assert len(data) > LIGHT_BYTES
    assert "50,000 numbers read" in (await chat.slash("minfile", file=("n.txt", data))).text


async def test_a_download_that_hangs_is_given_up(monkeypatch):
    class Hanging:
        read = asyncio.Event().wait

    monkeypatch.setattr(numbers, "DOWNLOAD_SECONDS", 0.01)
    with pytest.raises(Refusal, match="too long"):
        await numbers._download(Hanging())
