import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import collatz
from engine.collatz_cycles import follow_negative, terms_to_cycle
from engine.collatz_range import count_steps, survey


def steps_by_loop(n):
    steps = 0
    while n != 1:
        n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1
    return steps


@pytest.mark.parametrize(
    ("last", "longest"),
    [(1, (1, 0)), (100, (97, 118)), (1000, (871, 178)), (10**6, (837_799, 524)),
     (10**7, (8_400_511, 685))],
)  # fmt: skip
def test_the_published_longest_chains(last, longest):
    assert survey(1, last).longest == longest


def test_every_start_in_the_table():
    assert list(count_steps(1, 30_000)) == list(map(steps_by_loop, range(1, 30_001)))


@settings(max_examples=60)
@given(st.integers(0, 64).flatmap(lambda bits: st.integers(1, 2**bits)), st.integers(0, 300))
def test_any_range_agrees_with_a_plain_loop(first, more):
    steps = {start: steps_by_loop(start) for start in range(first, first + more + 1)}
    records = [
        (start, taken)
        for start, taken in steps.items()
        if all(steps[earlier] < taken for earlier in range(first, start))
    ]
    found = survey(first, first + more)
    assert list(found.records) == records
    assert found.ties == list(steps.values()).count(records[-1][1]) - 1
    assert dict(found.sample) == steps


@pytest.mark.parametrize(("first", "last"), [(0, 5), (-3, 5), (5, 4)])
def test_a_range_must_hold_positive_starts(first, last):
    with pytest.raises(ValueError, match="must"):
        survey(first, last)


@given(st.integers(-(10**30), -1) | st.integers(-300, -1))
def test_a_negative_start_is_followed_to_the_first_term_that_repeats(n):
    terms = [n]
    while (term := 3 * terms[-1] + 1 if terms[-1] % 2 else terms[-1] // 2) not in terms:
        terms.append(term)
    entry = terms.index(term)
    descent = follow_negative(n)
    assert descent.steps == entry
    assert list(terms_to_cycle(n)) == terms[: entry + 1]
    assert sorted(descent.cycle) == sorted(terms[entry:])
    assert descent.cycle[0] == max(terms[entry:])
    assert descent.lowest == min(terms)
    assert descent.lowest_step == terms.index(min(terms))


def test_each_function_keeps_to_its_own_sign():
    with pytest.raises(ValueError, match="negative"):
        follow_negative(0)
    with pytest.raises(ValueError, match="1 or more"):
        collatz(-5)
