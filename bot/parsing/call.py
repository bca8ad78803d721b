"""A call as a student writes it, such as `find_min([4, -2, 7])`. It is read, and never run."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.languages import N_, _
from bot.parsing.board import parse_board
from bot.parsing.expression import parse_whole_number
from bot.parsing.number import to_ascii
from bot.parsing.number_list import parse_list
from bot.text import Exact, quote

FIND_MIN, COLLATZ, FORCE_WIN = "find_min", "collatz", "force_win"
EXAMPLES = ("find_min([4, -2, 7])", "collatz(5)", 'force_win("XOXOO--X-")')
MOST_ITEMS = 5000  # each of the textbook's waiting calls holds a copy of the list
_MOST_DIGITS = 500  # a longer number is never written out

_ONE_LIST = N_("`find_min` takes one list of numbers, and nothing beside it.")
_ONE_ARGUMENT = N_("{function} takes one argument, and in Python a comma starts another.")

_CALL = re.compile(
    r"(?:/trace\s+)?(?:call:\s*)?"  # an example that was pasted whole
    r"(?:py(?:thon)?\s+)?(?:>>>\s*)?(?:\w+\s*=\s*)?(?P<print>print\s*\(\s*)?(?:\w+\.){0,2}"
    r"(?P<function>find[_ ]?min|collatz|force[_ ]?win)\b(?P<argument>.*)(?(print)\))",
    re.ASCII | re.IGNORECASE | re.DOTALL,
)
# The other parsers look past a wrapper such as sorted(), which would change the calls.
_OTHER_CALL = re.compile(r"\b(?!(?:list|tuple|range|array)\b)[a-z_]\w+\s*\(", re.IGNORECASE)
_VARIABLE = re.compile(r"(?![XOxo_]{9}$)[A-Za-z_][A-Za-z_]*\d?")
_FUNCTIONS = {name.replace("_", ""): name for name in (FIND_MIN, COLLATZ, FORCE_WIN)}
_INTEGER = r"\s*(-?\d[\d_]{0,17})(?<!_)\s*"
_RANGE = re.compile(rf"range\s*\({_INTEGER}(?:,{_INTEGER})?(?:,{_INTEGER})?\)")


class WrittenCall(NamedTuple):
    """A function, what it is called with, and plain Python that reads back as the same call."""

    function: str
    argument: Any
    source: str  # empty if it would be too long to write


def parse_call(text: str) -> WrittenCall:
    """Read a call, or raise a Refusal that gives the cause and three calls that work."""
    code = re.sub(r"(?<=\))\s*(?:;|#[^()]*)?\Z", "", text.strip("` \t\r\n"))
    found = _CALL.fullmatch(code.replace("（", "(").replace("）", ")"))
    argument = found and _inside_brackets(found["argument"].strip())
    if not found or argument is None or _OTHER_CALL.search(argument):
        raise _with_examples(
            _(
                "{call} is not one call of `find_min`, `collatz` or `force_win`. "
                "I trace only those, and run no other code.",
                call=quote(text),
            )
        )
    function = _FUNCTIONS[re.sub("[_ ]", "", found["function"]).lower()]
    if not argument.strip() or _VARIABLE.fullmatch(argument):
        raise _with_examples(_("{call} needs a value in its brackets.", call=quote(text)))
    read = {FIND_MIN: _read_list, COLLATZ: _read_start, FORCE_WIN: _read_board}[function]
    try:
        return read(argument)
    except Refusal as refusal:  # its own example is of another command
        cause, *rest = str(refusal).splitlines()
        lines = [cause, *(line for line in rest if "`/" not in line)]
        raise _with_examples("\n".join(lines).strip()) from None


def find_min_call(values: Sequence[Exact]) -> WrittenCall:
    """Write a call of find_min."""
    items = ", ".join(map(python_number, values))
    return WrittenCall(FIND_MIN, list(values), f"{FIND_MIN}([{items}])")


def collatz_call(n: int) -> WrittenCall:
    """Write a call of collatz."""
    return WrittenCall(COLLATZ, n, f"{COLLATZ}({n})" if n < 10**_MOST_DIGITS else "")


def force_win_call(board: str) -> WrittenCall:
    """Write a call of force_win."""
    return WrittenCall(FORCE_WIN, board, f'{FORCE_WIN}("{board}")')


def python_number(value: Exact) -> str:
    """Write a number exactly, as code does in every language: 1000, -0.75, 1/3, 2e-30."""
    digits, e, exponent = str(value).lower().partition("e")
    if "." in digits:
        digits = digits.rstrip("0").rstrip(".")
    return digits + e + exponent.removeprefix("+")


def _inside_brackets(text: str) -> str | None:
    """Take the argument, with or without its brackets. None if more code follows them."""
    if not text.startswith("("):
        return text
    depths = list(accumulate((character == "(") - (character == ")") for character in text))
    return text[1:-1].strip() if depths[-1] == 0 and 0 not in depths[:-1] else None


def _unwrap_list(text: str) -> str:
    found = re.fullmatch(r"(?:\w+\s*=\s*)?(?:list|tuple)\s*\((.*)\)", text, re.DOTALL)
    return found[1].strip() if found else text


def _read_list(text: str) -> WrittenCall:
    if found := _RANGE.fullmatch(_unwrap_list(text)):
        bounds = [int(bound.replace("_", "")) for bound in found.groups() if bound]
        if bounds[2:] != [0]:  # Python refuses a step of 0, and so does parse_list
            values = list(range(*bounds)[: MOST_ITEMS + 1]) or parse_list("")
            source = f"{FIND_MIN}(list(range({', '.join(map(str, bounds))})))"
            return WrittenCall(FIND_MIN, _few_enough(values), source)
    text = to_ascii(text)
    if re.search(r"\][^\]\d]*\d|\d\s*,\s*\[", text):  # parse_list would join them all
        raise Refusal(_(_ONE_LIST))
    if re.search(r"""['"]\s*[-+.\d]""", text):  # Python compares '10' and '9' as words
        raise Refusal(_(_ONE_LIST))
    if ";" not in text:
        if "," in text and re.search(r"\d\s+[-+.\d]", text):  # to Python, 5 -2 is one item
            raise Refusal(_(_ONE_LIST))
        # This is Python in every language: a comma separates, and a point is a decimal point.
        # A fourth decimal keeps 1.500 from being taken for a thousand and a half.
        text = re.sub(r"(?<=\.\d{3})(?!\d)", "0", text).replace(",", "; ")
    return find_min_call(_few_enough(parse_list(text)))


def _few_enough(values: Sequence[Exact]) -> Sequence[Exact]:
    if len(values) > MOST_ITEMS:
        raise Refusal(
            _(
                "I trace lists of up to {limit} items. The stack overflows long before that: "
                "see `find_min(list(range(2000)))`.",
                limit=MOST_ITEMS,
            )
        )
    return values


def _read_start(text: str) -> WrittenCall:
    if "," in text and not re.fullmatch(r"\d{1,3}(?:,\d{3}){2,}", text):  # as an answer prints it
        raise Refusal(_(_ONE_ARGUMENT, function=quote(COLLATZ)))
    if halved := re.fullmatch(r"(\d{1,500})\s*//\s*2", text):  # as a step of a trace writes it
        text = str(int(halved[1]) // 2)
    return collatz_call(parse_whole_number(text))


def _read_board(text: str) -> WrittenCall:
    outside = re.sub(r"""\[.*\]|\(.*\)|"[^"]*"|'[^']*'""", "", text)
    if outside.count(",") == 1:  # two would part three rows, and eight would part nine squares
        raise Refusal(_(_ONE_ARGUMENT, function=quote(FORCE_WIN)))
    square = r"(\[?['\"‘“].?['\"’”]\]?)"
    nine_times = re.fullmatch(rf"(?:\w+\s*=\s*)?(?:{square}\s*\*\s*9|9\s*\*\s*{square})", text)
    squares = ",".join([nine_times[1] or nine_times[2]] * 9) if nine_times else _unwrap_list(text)
    return force_win_call(parse_board(squares))


def _with_examples(cause: str) -> Refusal:
    examples = [f"- `/trace {call}`" for call in EXAMPLES]
    return Refusal("\n".join([cause, _("Try one of these:"), *examples]))
