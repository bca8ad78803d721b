import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.parsing.expression import parse_whole_number

SAME = {
    27: [" 27 ", "+27", "27.0", "27.", "027", "0x1B", "0b11011", "0o33", "２７", "٢٧", "२७", "`27`",
         "collatz(27)", "n = 27", "n:27", "```py\n27\n```", "3^3", "3³", "--27", "3 x 9", "3·9",
         "2.7e1", "2700e-2", "[1+2]*{9}", "13.5*2", "(-3)^2*3", "36-3^2", "-3^2+36", '"27"'],
    10**6: ["1,000,000", "1_000_000", "1 000 000", "1\u202f000\u202f000", "1.000.000", "1'000'000",
            "10,00,000", "1e6", "1E+6", "1,000,000.00", "1.000.000,00", "10⁶", "1,000^2"],
    1023: ["2^10-1", "2**10 - 1", "2¹⁰−1", "(2^5 − 1) × 33", "1,023", "1.023×10^3", "1.023e3"],
    512: ["2^3^2", "(" * 50 + "512" + ")" * 50, "1^(9^99)*512", "0^0*512", "512+0^(2^9999)"],
}  # fmt: skip


@pytest.mark.parametrize(("typed", "n"), [(typed, n) for n in SAME for typed in SAME[n]])
def test_numbers_as_people_write_them(typed, n):
    assert parse_whole_number(typed) == n


def test_the_limit_is_a_million_bits():
    assert parse_whole_number("2^1000000-1").bit_length() == 1_000_000
    assert parse_whole_number("3^630000-3^630000+27") == 27
    assert parse_whole_number("9" * 6000) == 10**6000 - 1
    assert parse_whole_number("1+" * 2999 + "1") == 3000


REFUSED = {
    "not positive": ["0", "-5", "3-3"],
    "not a whole number": ["2.5", "2^-1", "1e-3", "1e-999999999", "4^0.5", "2,5"],
    "two numbers": ["5 6", "2(3)", "27, 28", "1 0000"],
    "could be 1 or 1,000": ["1.000"],
    "too large": ["9^9^9", "2^1000000", "1e999999999", "2^999999*2^999999", "1e" + "9" * 5000],
    "too much work": ["3^630000-3^630000+" * 300 + "1", "2^999999" + "*1" * 2900],
    "deep": ["(" * 2999 + "1" + ")" * 2999, "1^" * 2999 + "1"],
    "not a number": ["twelve", "6/2", "5!", "__import__('os')", "½", "xyz"],
    "unclosed": ["(27"],
    "closes nothing": ["27)"],
    "where a number should be": ["2^", "*2", "()", "``"],
    "groups of three": ["1,2,3", "1.2.3"],
}


@pytest.mark.parametrize(
    ("typed", "cause"), [(t, c) for c in REFUSED for t in REFUSED[c]], ids=lambda text: text[:20]
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_whole_number(typed)


def combine(parts):
    operations = {"+": int.__add__, " - ": int.__sub__, "*": int.__mul__}
    return st.builds(
        lambda a, sign, b: (f"({a[0]}{sign}{b[0]})", operations[sign](a[1], b[1])),
        parts,
        st.sampled_from(list(operations)),
        parts,
    ) | st.builds(lambda a, k: (f"({a[0]}^{k})", a[1] ** k), parts, st.integers(0, 3))


written = st.builds(
    lambda n, style: (format(n, style), n),
    st.integers(0, 10**12),
    st.sampled_from(["", ",", "_", "#x"]),
)


@given(st.recursive(written, combine, max_leaves=8))
def test_any_expression_has_the_value_that_python_gives_it(expression):
    typed, value = expression
    if value > 0:
        assert parse_whole_number(typed) == value
    else:
        with pytest.raises(Refusal, match="not positive"):
            parse_whole_number(typed)
