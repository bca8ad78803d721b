from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.parsing.number_list import parse_list
from bot.text import number

READINGS = {
    # Separators and wrapping
    "3 1 2": "3 1 2",
    "3|1 / 2": "3 1 2",
    "3，1、2": "3 1 2",
    "4, 9, and 2.": "4 9 2",
    "{4; 9; 2;}": "4 9 2",
    "```python\n7 4\n9\n```": "7 4 9",
    "nums = [3,1,2];": "3 1 2",
    "print(find_min([20, 34]))": "20 34",
    "[np.float64(1.5), Decimal('2'), '3']": "1.5 2 3",
    "[[1,2], [3,4]]": "1 2 3 4",
    "array([3, 1], dtype=int32)": "3 1",
    "(5,)": "5",
    # One number's forms
    "3 −7 –2 +4 -0": "3 -7 -2 4 0",
    "0.1 .05 1e-3 1_000 0x10 ٣": "0.1 0.05 0.001 1,000 16 3",
    "$5 -$3 $-2 4€ 7 € 8% £ 9": "5 -3 -2 4 7 8 9",
    "1/3 -3/4": "1/3 -0.75",
    "1e400 -2.50e-400": "1e400 -2.5e-400",
    # Comma rule 1
    "1,5; 2,25; 0,75": "1.5 2.25 0.75",
    "1,5\t2,500": "1.5 2.5",
    "1,000; 2,500": "1,000 2,500",
    "1.234,5; 2.000": "1,234.5 2,000",
    # 2
    "100,200,300": "100 200 300",
    "1,5": "1 5",
    "0,050": "0 50",
    "1.5,-2.5": "1.5 -2.5",
    "1,000,000": "1,000,000",
    "[-12,050.5]": "-12,050.5",
    # 3
    "1,000, 2,500, 300": "1,000 2,500 300",
    "1,000 2,500": "1,000 2,500",
    "$1,200.50 and $950": "1,200.5 950",
    # 4, and otherwise
    "5,3, 8,1": "5 3 8 1",
    "5,10,100, 200": "5 10 100 200",
    "1,2,3 4,5": "1 2 3 4 5",
    # Other digit groups
    "1 000 000": "1,000,000",
    "1 500; 2 250,5; 75": "1,500 2,250.5 75",
    "1\u202f500 2\u202f250": "1,500 2,250",
    "100\xa0200\xa0300": "100 200 300",
    "100 200; 300 400": "100 200 300 400",
    "5 100 200": "5 100 200",
    "007 120 050": "7 120 50",
    "1'000 1.000.000 2.500": "1,000 1,000,000 2,500",
}


@pytest.mark.parametrize("typed", READINGS)
def test_lists_as_people_type_them(typed):
    assert " ".join(map(number, parse_list(typed))) == READINGS[typed]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("[]", "empty"),
        ("3 x 5", "Item 2, `x`"),
        ("1 nan 2", "`nan`"),
        ("1 -inf", "`-inf`"),
        ("range(5)", "`range`"),
        ("2² 5", "`2²`"),
        ("3 - 5", "Item 2, `-`"),
        ("5-3", "a range, a sum or two numbers"),
        ("1/0", "`1/0`"),
        ("1e99999999999999999999", "exponent"),
        ("1,2,3; 4", "Item 1, `1,2,3`"),
        ("1,5 2,5", "(?s)`1.5; 2.5`.*`1; 5; 2; 5`"),
        ("1 000 2 500", "(?s)`1,000; 2,500`.*`1; 0; 2; 500`"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_list(typed)


values = st.lists(st.decimals(-(10**25), 10**25, places=2), min_size=2, max_size=20)
GERMAN = str.maketrans(",.", ".,")
STYLES = [
    lambda numbers: " ".join(map(str, numbers)),
    lambda numbers: ",".join(map(str, numbers)),
    lambda numbers: f"find_min({numbers})",
    lambda numbers: ", ".join(f"{n:,}" for n in numbers).replace("-", "−"),
    lambda numbers: " ".join(f"{n:e}" for n in numbers),
    lambda numbers: "; ".join(f"{n:,}".translate(GERMAN) for n in numbers),
    lambda numbers: "\t".join(f"{n:,} €".translate(GERMAN).replace(".", "\xa0") for n in numbers),
]


@given(values, st.sampled_from(STYLES))
def test_any_list_is_read_back_exactly(numbers, write):
    assert parse_list(write(numbers)) == numbers


@given(st.integers(-(10**35), 10**35), st.integers(-200, 200), st.integers(0, 5))
def test_a_number_is_written_one_way_and_without_loss(digits, exponent, zeros):
    value = Decimal(f"{digits}e{exponent}")
    assert Decimal(number(value).replace(",", "")) == value
    assert number(Decimal(f"{digits * 10**zeros}e{exponent - zeros}")) == number(value)
