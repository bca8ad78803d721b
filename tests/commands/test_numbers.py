"""/collatz, /min and /minfile, as their replies read."""

import asyncio
import io

import pytest
from PIL import Image

from bot import jobs
from bot.cogs import minimum as numbers
from bot.errors import Refusal
from bot.jobs.collatz import _MOST_LISTED_BITS
from bot.jobs.minimum import LIGHT_BYTES
from bot.views.collatz import MOST_FILE_BYTES
from engine import collatz
from tests.rig.rules import GALLERY


async def test_collatz_gives_the_figures_a_chart_and_the_whole_sequence(chat):
    answer = await chat.slash("collatz", n="27")
    assert answer.text.splitlines()[:4] == [
        "27 reaches 1 in **111 steps**",
        "Peak: **9,232** at step 77",
        "Steps: 41 odd (3n + 1) and 70 even (n ÷ 2)",
        "First below the start at step 96",
    ]
    assert "> 27 → 82 → 41" in answer.text
    assert answer.text.endswith("4 → 2 → 1")
    assert answer.text.count("→") + int(answer.text.split("… ")[1].split()[0]) == 112

    files = await answer.files()
    assert list(map(int, files["sequence.txt"].split())) == collatz(27)
    assert Image.open(io.BytesIO(files["collatz.png"])).size == (900, 540)
    assert "peaks at 9,232 at step 77" in answer.parts(GALLERY)[0]["items"][0]["description"]


@pytest.mark.parametrize(
    ("n", "first_line", "sequence"),
    [
        ("1", "1 reaches 1 in **0 steps**", "> 1"),
        ("2", "2 reaches 1 in **1 step**", "> 2 → 1"),
        ("5", "5 reaches 1 in **5 steps**", "> 5 → 16 → 8 → 4 → 2 → 1"),
    ],
)
async def test_a_short_sequence_is_shown_whole_and_needs_no_file(chat, n, first_line, sequence):
    answer = await chat.slash("collatz", n=n)
    assert (answer.first_line, answer.text.splitlines()[-1]) == (first_line, sequence)
    assert list(await answer.files()) == ["collatz.png"]


async def test_a_huge_number_shows_its_ends_and_why_there_is_no_file(chat):
    answer = await chat.slash("collatz", n="2^100000-1", private=True)
    assert answer.first_line == (
        "9990020930…9883109375 (30,103 digits) reaches 1 in **1,344,926 steps**"
    )
    assert ("over 5 MB" in answer.text, answer.private) == (True, True)
    assert list(await answer.files()) == ["collatz.png"]


def test_every_sequence_that_would_fit_in_the_file_is_listed():
    shortest_unlisted = collatz(2**_MOST_LISTED_BITS)
    assert sum(len(str(term)) for term in shortest_unlisted) > MOST_FILE_BYTES
    assert "sequence.txt" in jobs.collatz_job("", 2**5000).files
    assert "sequence.txt" not in jobs.collatz_job("", 2**2000 - 1).files


@pytest.mark.parametrize("typed", ["2*2*2", "1_000_000"])
async def test_arithmetic_is_echoed_as_typed(chat, typed):
    assert f"`{typed}`" in (await chat.slash("collatz", n=typed)).text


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
    ("command", "options", "cause"),
    [
        ("collatz", {"n": "9^9^9"}, "too large"),
        ("collatz", {"n": "3^630000-3^630000+" * 333 + "1"}, "too much work"),
        ("collatz", {"n": "junk " * 1200}, "not a number"),
        ("min", {"numbers": "3 x 5"}, "Item 2, `x`"),
        ("min", {"numbers": "@everyone`" * 600}, "Item 1"),
        ("analyze", {"board": "X" * 6000}, "6,000 squares"),
    ],
    ids=range(6),
)
async def test_bad_input_gets_the_cause_and_an_example_in_private(chat, command, options, cause):
    refusal = await chat.slash(command, **options)
    assert (refusal.private, cause in refusal.text, f"`/{command} " in refusal.text) == (True,) * 3


async def test_the_longest_inputs_are_answered(chat):
    assert "(6,000 digits) reaches 1" in (await chat.slash("collatz", n="7" * 6000)).first_line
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
