"""The answer of /collatz."""

import math
from collections.abc import Iterable, Sequence

from bot.text import as_many_as_fit, count, quote, whole_number
from bot.views.answer import Answer
from bot.views.pictures.chart import draw_chart
from engine.collatz_summary import Summary

MOST_FILE_BYTES = 5_000_000
_ARROW = " → "
_WHOLE_SEQUENCE_ROOM = 300  # characters: a few lines on a phone
_END_ROOM = 90


def collatz_answer(typed: str, summary: Summary, sequence: Sequence[int] | None) -> Answer:
    """Describe a sequence, with its chart. `sequence` is None for one that was never listed."""
    start, peak = whole_number(summary.start), whole_number(summary.peak)
    lines = [f"{start} reaches 1 in **{count(summary.steps, 'step')}**"]
    typed = typed.strip().strip("`")
    if typed not in (start, start.replace(",", "")):
        lines.append(f"-# You typed {quote(typed, 100)}")
    lines += [
        f"Peak: **{peak}** at step {summary.peak_step:,}",
        f"Steps: {summary.odd_steps:,} odd (3n + 1) and {summary.even_steps:,} even (n ÷ 2)",
    ]
    if summary.first_step_below_start is not None:
        lines.append(f"First below the start at step {summary.first_step_below_start:,}")

    files = {"collatz.png": draw_chart(summary)}
    if sequence and len(whole := _terms_that_fit(sequence, _WHOLE_SEQUENCE_ROOM)) == len(sequence):
        lines.append(f"> {_ARROW.join(whole)}")
    else:
        first = _terms_that_fit(sequence, _END_ROOM) if sequence else [start]
        last = _terms_that_fit(reversed(summary.last_terms), _END_ROOM)[::-1]
        hidden = summary.steps + 1 - len(first) - len(last)
        lines.append(f"> {_ARROW.join([*first, f'… {hidden:,} more …', *last])}")
        if sequence and (listing := _listing(sequence)):
            files["sequence.txt"] = listing
        else:
            lines.append(
                f"\n-# No file of the sequence: it would be over {MOST_FILE_BYTES // 10**6} MB."
            )
    alt_text = (
        f"Chart of the Collatz sequence on a log scale. It starts at {start}, peaks at {peak} at "
        f"step {summary.peak_step:,}, and reaches 1 at step {summary.steps:,}."
    )
    return Answer("\n".join(lines), files, alt_text)


def _terms_that_fit(terms: Iterable[int], room: int) -> list[str]:
    return as_many_as_fit(map(whole_number, terms), room, _ARROW)


def _listing(sequence: Sequence[int]) -> bytes | None:
    """Write every term, one to a line, unless that is too much."""
    at_least = sum(term.bit_length() - 1 for term in sequence) * math.log10(2)
    if at_least > MOST_FILE_BYTES:
        return None
    listing = "".join(f"{term}\n" for term in sequence).encode()
    return listing if len(listing) <= MOST_FILE_BYTES else None
