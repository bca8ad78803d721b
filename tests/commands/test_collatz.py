"""/collatz, and bad input to every typed command, as the replies read."""

import io

import pytest
from PIL import Image

from bot import jobs
from bot.jobs.collatz import _MOST_LISTED_BITS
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
