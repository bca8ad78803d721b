"""Bytes to text, however an editor or a spreadsheet saved them."""

from charset_normalizer import from_bytes

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# What Windows saves in, by Discord's languages. Offered several, the library garbles short files.
CODE_PAGES = {
    **dict.fromkeys(["cs", "hr", "hu", "pl", "ro"], "cp1250"),
    **dict.fromkeys(["bg", "ru", "uk"], "cp1251"),
    "el": "cp1253", "tr": "cp1254", "lt": "cp1257", "vi": "cp1258", "th": "cp874",
    "ja": "cp932", "zh-CN": "gbk", "ko": "cp949", "zh-TW": "cp950",
}  # fmt: skip


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Read Unicode or one code page, with plain newlines. Empty if the bytes are neither."""
    # Signs and digits look like noise to the library, hence the threshold. Its best() can even
    # rank "Â°C" above "°C", though nothing is valid UTF-8 by chance.
    matches = from_bytes(data, cp_isolation=[*_UNICODE, code_page], threshold=10)
    best = max(matches, key=lambda m: m.encoding == "utf_8" and m.multi_byte_usage, default="")
    # Joined files leave marks in the middle, padded exports leave NULs, and DOS a final Ctrl-Z.
    text = str(best).replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
