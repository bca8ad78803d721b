"""The number that /collatz is given: digits in any style, or arithmetic such as 2^100000-1.

    sum     = product (("+" | "-") product)*
    product = signed ("*" signed)*
    signed  = ("+" | "-")* power
    power   = atom ("^" signed)?
    atom    = number | "(" sum ")"

The size and the cost of each result are checked before it is computed.
"""

import math
import re
from decimal import Decimal
from fractions import Fraction

from bot.errors import Refusal
from bot.parsing.number import read_number, to_ascii
from bot.text import quote

MOST_BITS = 1_000_000
_MOST_BITS_ON_THE_WAY = 1_100_000  # 2^1000000-1 itself passes through 1,000,001
_MOST_DEPTH = 50
_MOST_DECIMALS = 30  # decimals exist only so that 1.5*10^6 works
_KARATSUBA = math.log2(3)  # Python multiplies two n-bit numbers in about n^1.58 steps
_BUDGET = 2 * MOST_BITS**_KARATSUBA  # about three powers the size of 3^630000

_TOO_LARGE = f"is too large: I take numbers of up to {MOST_BITS:,} bits, such as `2^1000000-1`"
_NOT_WHOLE = "is not a whole number"

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_SYMBOLS = str.maketrans("×·⋅∗✕✖[]{}ˆ", "******()()^", "\ufe0f")
_TOKEN = re.compile(
    r"""0x[0-9a-f]+(?:_[0-9a-f]+)* | 0b[01]+(?:_[01]+)*(?!\d) | 0o[0-7]+(?:_[0-7]+)*(?!\d)
    | \.?\d[\d.,_']* (?:\ \d{3}(?!\d)[\d.,]*)* (?:e[-+]?\d+)?
    | \*\* | [^\W\d]+ | \S""",
    re.VERBOSE,
)
_OPERATORS = {"**": "^", "x": "*"}


def parse_whole_number(text: str) -> int:
    """Work out the number, or raise a Refusal that says what is wrong with it."""
    try:
        value = _Calculator(_tokens(text)).result()
        if value.denominator != 1:
            raise _Problem(_NOT_WHOLE)
        if value < 1:
            raise _Problem("is not positive, and a Collatz sequence starts at 1 or more")
        if value.numerator.bit_length() > MOST_BITS:
            raise _Problem(_TOO_LARGE)
    except _Problem as problem:
        raise Refusal(
            f"{quote(text)} {problem}.\nTry `/collatz 27` or `/collatz 2^100-1`."
        ) from None
    return value.numerator


class _Problem(Exception):
    """The rest of a sentence that begins with what was typed."""


def _tokens(text: str) -> list[str]:
    text = re.sub(r"[⁰¹²³⁴-⁹⁺⁻]+", lambda run: f"^({run[0].translate(_SUPERSCRIPTS)})", text)
    text = to_ascii(text).translate(_SYMBOLS).lower().strip("`'\" \t\r\n")
    text = re.sub(r"^(?:py(?:thon)?\s+)?(?:/?collatz\s*)?(?:n\s*[=:])?", "", text)
    return [_OPERATORS.get(token, token) for token in _TOKEN.findall(text)]


class _Calculator:
    """Recursive descent: each rule of the grammar is a method."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens[::-1]  # a stack, with the next token on top
        self._depth = 0
        self._work = 0.0

    def result(self) -> Fraction:
        value = self._sum()
        if self._tokens:
            raise self._unexpected()
        return value

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in wanted else None

    def _sum(self) -> Fraction:
        total = self._product()
        while operator := self._take("+", "-"):
            term = self._product()
            self._afford(max(_bits(total), _bits(term)))
            total = total + term if operator == "+" else total - term
        return total

    def _product(self) -> Fraction:
        product = self._signed()
        while self._take("*"):
            product = self._multiply(product, self._signed())
        return product

    def _signed(self) -> Fraction:
        self._depth += 1
        if self._depth > _MOST_DEPTH + 1:
            raise _Problem(f"has brackets or powers nested more than {_MOST_DEPTH} deep")
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign == "-"
        value = self._power()
        self._depth -= 1
        return -value if negative else value

    def _power(self) -> Fraction:
        base = self._atom()
        return self._raise(base, self._signed()) if self._take("^") else base

    def _atom(self) -> Fraction:
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise self._unexpected() if self._tokens else _Problem("has an unclosed bracket")
            return value
        if not self._tokens or not _is_number(self._tokens[-1]):
            raise self._unexpected(wanted_number=True)
        return self._number(self._tokens.pop())

    def _number(self, token: str) -> Fraction:
        if token.startswith(("0x", "0b", "0o")):
            return Fraction(int(token, 0))
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", token) and not self._tokens_go_on_to_scale():
            raise _Problem(
                f"is unclear: {token} could be {float(token):g} or {token.replace('.', ',')}. "
                "Write it without the point"
            )
        digits, _, exponent = token.partition("e")
        value = read_number(digits)
        if value is None:
            raise _Problem("is not one number: its digits are not in groups of three")
        power = int(Decimal(exponent or 0))  # int() alone refuses more than 4,300 digits
        if power < -len(token) - _MOST_DECIMALS:
            raise _Problem(_NOT_WHOLE)
        scale = self._raise(Fraction(10), Fraction(abs(power)))
        return self._multiply(Fraction(value), scale if power >= 0 else 1 / scale)

    def _tokens_go_on_to_scale(self) -> bool:
        """In 6.022*10^23 the point can only be a decimal point."""
        return self._tokens[-3:] == ["^", "10", "*"]

    def _multiply(self, a: Fraction, b: Fraction) -> Fraction:
        short, long = sorted((_bits(a), _bits(b)))
        self._afford(short + long, work=long * short ** (_KARATSUBA - 1))
        product = a * b
        if product.denominator > 10**_MOST_DECIMALS:
            raise _Problem(_NOT_WHOLE)
        return product

    def _raise(self, base: Fraction, exponent: Fraction) -> Fraction:
        if base.denominator != 1 or exponent.denominator != 1:
            raise _Problem(f"{_NOT_WHOLE}: it has a decimal in a power")
        size, times = abs(base.numerator), exponent.numerator
        if times < 0 and size != 1:
            raise _Problem(f"{_NOT_WHOLE}: it has a negative power")
        sign = -1 if base < 0 and times % 2 else 1
        if size <= 1:
            return Fraction(sign * size if times else 1)
        bits = math.log2(size) * min(times, _MOST_BITS_ON_THE_WAY + 1)
        if size.bit_count() == 1:  # a power of two is only a shift
            self._afford(bits)
            return Fraction(sign << (size.bit_length() - 1) * times)
        self._afford(bits, work=bits**_KARATSUBA / 2)
        return Fraction(sign * size**times)

    def _afford(self, bits: float, work: float = 0) -> None:
        if bits > _MOST_BITS_ON_THE_WAY:
            raise _Problem(_TOO_LARGE)
        self._work += work + 10 * bits  # even to copy a huge number takes time
        if self._work > _BUDGET:
            raise _Problem("is too much work: it has too many very large terms")

    def _unexpected(self, *, wanted_number: bool = False) -> _Problem:
        if not self._tokens:
            return _Problem("ends where a number should be")
        token = self._tokens[-1]
        if _is_number(token) or token == "(":
            return _Problem("has two numbers with no operator between them, and I take one")
        if token in "+-*^)":
            place = "where a number should be" if wanted_number else "that closes nothing"
            return _Problem(f"has a {quote(token)} {place}")
        return _Problem(
            f"is not a number: I can't read {quote(token)}. I know digits, `+ - * ^` and brackets"
        )


def _is_number(token: str) -> bool:
    return token.removeprefix(".")[:1].isdecimal()


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length()
