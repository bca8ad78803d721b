"""A list of numbers as a person types or pastes it."""

import re
from decimal import Decimal
from fractions import Fraction

from bot.errors import Refusal
from bot.parsing.number import COMMA, POINT, SIGNS, decimal_mark, read_number, to_ascii
from bot.text import Exact, number, quote

MOST_NUMBERS = 1_000_000
TOO_MANY = f"That is more than {MOST_NUMBERS:,} numbers, which is my limit. Send it in parts."
_EXAMPLE = "Try `/min 4 -2 7.5`."

# Only calls that leave their numbers as they are: range(5) and abs(-3) are not lists of 5 and -3.
_CALL = re.compile(
    r"\b(?:(?:np|numpy|pd|torch)\.)?"
    r"(?:find_min|min|print|list|tuple|set|sorted|array|tensor|Series|Decimal|c|(?:float|int)\d*)"
    r"(?= ?\()|, ?dtype=[\w.']+",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"\A\s*(?:```[a-z]+\s)?(?:>>> )?(?:[A-Za-z_][\w \[\]:]{0,40}=|[A-Za-z]+: ?)?")
_WRAPPING = str.maketrans('()[]{}"`', "||||||||")  # "|" is a separator that is not a space
_ITEM = re.compile(r"[^\s;|]+")
_BETWEEN_COMMAS = re.compile(r"[^\s;|,]+")
_GROUPED = re.compile(r"[^\d,.]*[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?[^\d,]*")
_SPACED = re.compile(r"[^\d,. ]*[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?[^\d, ]*")


def parse_list(text: str) -> list[Exact]:
    """Read every number, or raise a Refusal that names the item at fault."""
    items = _split(_unwrap(text))
    if not items:
        raise Refusal(f"That list is empty, so it has no minimum.\n{_EXAMPLE}")
    if len(items) > MOST_NUMBERS:
        raise Refusal(TOO_MANY)
    mark = decimal_mark("\n".join(items)) or POINT
    values: list[Exact] = []
    items.reverse()
    while items:  # each item is let go once it is read, which halves the memory of a long list
        item = items.pop()
        value: Exact | None = read_number(item, mark)
        values.append(_read_rarer_form(item, len(values) + 1) if value is None else value)
    return values


def _unwrap(text: str) -> str:
    """Take away what surrounds the numbers: code marks, calls, brackets, quotes and "and"."""
    if not text.isascii():
        # A space that may not break is a digit group's, unless it is the only separator.
        joined = re.sub(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}(?!\d))", "'", text)
        text = to_ascii(joined if re.search(r"[ \t\n;]", joined.strip()) else text)
    if re.search(r"[^-+\d\s.,;]", text):
        text = _CALL.sub("", _LEAD_IN.sub("", text)).translate(_WRAPPING)
        text = re.sub(r"(?<!\d)'|'(?!\d)", "|", text)
        text = re.sub(rf"(?<!\S){SIGNS} (?=[-+\d])| {SIGNS}(?![^\s,;|])", " ", text)
        text = re.sub(r"(?i)(?<=[\s,])(?:and|&|/)(?=\s)", "", text)
    return text.strip("|;, \t\r\n")


def _split(text: str) -> list[str]:
    """Cut the text into items. The numbered rules for commas are those of docs/numbers.md."""
    if spaced := _split_around_spaced_groups(text):
        return spaced
    if COMMA not in text:
        return _ITEM.findall(text)
    if ";" in text or "\t" in text:  # 1
        return [item for found in _ITEM.findall(text) if (item := found.rstrip(COMMA))]
    if not re.search(r"\s", text):  # 2
        return [text] if _is_plainly_one_number(text) else _BETWEEN_COMMAS.findall(text)

    items = [item for found in _ITEM.findall(text) if (item := found.strip(COMMA))]
    with_commas = [item for item in items if COMMA in item]
    if all(_GROUPED.fullmatch(item) or _is_plainly_one_number(item) for item in with_commas):  # 3
        return items
    if not re.search(r",\s", text) and all(read_number(i, COMMA) is not None for i in with_commas):
        raise _two_readings(items, _BETWEEN_COMMAS.findall(text), "commas")  # 5
    return _BETWEEN_COMMAS.findall(text)  # 4, and otherwise


def _is_plainly_one_number(item: str) -> bool:
    """Nobody lists 000 or 050, so in 1,000,000 and 2 050 they are digit groups."""
    return bool(re.search(r"[, ]0\d\d|,00,|\d'\d", item)) and (
        read_number(item) is not None and not re.fullmatch(r"\D*(?:0|\d{4,})?,\d+\D*", item)
    )


def _split_around_spaced_groups(text: str) -> list[str] | None:
    """Read "1 000 000" and "1 500; 2 250", where a space is inside a number."""
    if not re.search(r"\d \d{3}(?!\d)", text):
        return None
    items = [item for part in re.split(r"[;\t\n|]|,\s", text) if (item := part.strip())]
    spaced = [item for item in items if " " in item]
    # Beside stronger separators, a short first group is sign enough. "100 200; 300 400" has none.
    if all(map(_SPACED.fullmatch, spaced)) and any(
        _is_plainly_one_number(item) or (len(items) > 1 and re.match(r"\D*\d\d? |.*,", item))
        for item in spaced
    ):
        return items
    group = re.search(r"\d 0\d\d(?![\d.])", text)
    if group and not re.match(r"0\d|0 ", text):  # in a list that is padded with zeros, it is not
        joined = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text[:200])
        raise _two_readings(_ITEM.findall(joined), _ITEM.findall(text[:200]), "spaces")
    return None


def _two_readings(inside: list[str], between: list[str], marks: str) -> Refusal:
    def show(items: list[str]) -> str:
        values = [(item, read_number(item.strip(COMMA), COMMA)) for item in items[:6]]
        written = [item if value is None else number(value) for item, value in values]
        return quote("; ".join(written) + ("; …" if len(items) > 6 else ""), 200)

    return Refusal(
        f"I can read those {marks} in two ways:\n"
        f"- inside the numbers: {show(inside)}\n- between the numbers: {show(between)}\n\n"
        "Put semicolons between the numbers, as in `/min 1,5; 2,5`."
    )


def _read_rarer_form(item: str, position: int) -> Exact:
    if re.fullmatch(r"(?i)[-+]?0(?:x[\da-f]{1,999}|b[01]{1,9999}|o[0-7]{1,999})", item):
        return int(item, 0)
    if re.fullmatch(r"[-+]?\d{1,30}/[1-9]\d{0,29}", item):
        value = Fraction(item)
        scaled = value * 10**100  # whole, if the decimal ever ends: 3/4 is 0.75
        return Decimal(f"{scaled}e-100") if scaled.denominator == 1 else value
    if re.fullmatch(r"-?[\d.]+-[\d.]+", item):
        problem = "could be a range, a sum or two numbers. Put a space before a minus sign"
    elif re.fullmatch(r"[-+]?[\d.]+[eE][-+]?\d+", item) and len(item) > 11:
        problem = "has too long an exponent: nine digits is my limit"
    else:
        problem = "is not a number"
    raise Refusal(f"Item {position:,}, {quote(item)}, {problem}.\n{_EXAMPLE}")
