import math
from decimal import Decimal, localcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import collatz, collatz_summary
from engine.collatz_summary import summarize, summarize_sequence


def plain_loop(n):
    terms = [n]
    while terms[-1] != 1:
        terms.append(3 * terms[-1] + 1 if terms[-1] % 2 else terms[-1] // 2)
    return terms


def number_with_parities(parities):
    """The smallest number whose halvings have odd steps just where `parities` says."""
    n = x = odd_steps = 0
    for k, odd in enumerate(parities):
        if x % 2 != odd:
            n, x = n + 2**k, x + 3**odd_steps
        x, odd_steps = ((3 * x + 1) // 2, odd_steps + 1) if odd else (x // 2, odd_steps)
    return n


def plateau(length):
    """A number that hovers at its own height, so that many terms are close to the peak."""
    parities, height = [], 0
    for _ in range(length):
        parities.append(int(height < 1))
        height += math.log2(3) * parities[-1] - 1
    return number_with_parities(parities) + 2 ** (length + 300)


exponents = st.integers(1, 2500)
starts = st.one_of(
    st.integers(1, 1000),
    exponents.flatmap(lambda bits: st.integers(2 ** (bits - 1), 2**bits)),
    st.builds(lambda k, nudge: 2**k + nudge, exponents, st.sampled_from([-1, 0, 1])),
    exponents.map(lambda k: 3**k),
    exponents.map(lambda k: (4**k - 1) // 3),
    st.builds(lambda k, shift: (2**k - 1) << shift, exponents, st.integers(0, 900)),
    exponents.map(plateau),
)


@settings(max_examples=150)
@given(starts)
def test_both_summaries_agree_with_a_plain_loop_on_every_figure(n):
    terms = plain_loop(n)
    for summary in summarize(n), summarize_sequence(collatz(n)):
        assert (summary.start, summary.steps) == (n, len(terms) - 1)
        assert summary.odd_steps == sum(term % 2 for term in terms[:-1])
        assert summary.even_steps == sum(term % 2 == 0 for term in terms)
        assert (summary.peak, summary.peak_step) == (max(terms), terms.index(max(terms)))
        below = [step for step, term in enumerate(terms) if term < n]
        assert summary.first_step_below_start == (below[0] if below else None)
        assert list(summary.last_terms) == terms[-12:]
        steps = [step for step, _ in summary.path]
        assert steps == sorted(set(steps))
        assert {0, summary.peak_step, summary.steps} <= set(steps)
        assert all(abs(size - math.log10(terms[step])) < 1e-9 for step, size in summary.path)


@pytest.mark.parametrize(("power", "steps"), [(61, 860), (521, 6769), (100_000, 1_344_926)])
def test_published_step_counts(power, steps):
    assert summarize(2**power - 1).steps == steps


def test_the_logarithm_is_right_to_its_last_bit():
    with localcontext(prec=60):
        assert int(Decimal(3).ln() / Decimal(2).ln() * 2**100) == collatz_summary._LOG2_3
