"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs

# UTF-32 comes first because its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, and end every line with a plain newline."""
    if wide := _wide_encoding(data):
        text = data.decode(wide, errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    # Joined files leave marks in the middle, padded exports leave NULs, and DOS a final Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 still shows: every other byte of Latin text and digits is zero.
    even, odd = data[0:2000:2], data[1:2000:2]
    for zeros, others, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if zeros.count(0) > 0.9 * len(zeros) and others.count(0) < 0.1 * len(others):
            return encoding
    return None
