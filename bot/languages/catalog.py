"""Loading a language from its `.po` file, on first use. English needs no file, and no Babel."""

import gettext
import io
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ENGLISH = "en-US"
FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Language:
    """A language's messages, and how it writes numbers."""

    translations: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)
    decimal_mark: str = "."
    group_mark: str = ","

    def separate(self, number: str) -> str:
        """Give a number that is written in English, such as 1,234.5, this language's marks."""
        return number.translate({ord(","): self.group_mark, ord("."): self.decimal_mark})


def file_for(locale: str) -> Path | None:
    """Find the file that serves a locale: pt_BR.po for pt-BR, and es.po for es-419."""
    names = locale.replace("-", "_"), locale.partition("-")[0]
    return next((path for name in names if (path := FOLDER / f"{name}.po").is_file()), None)


@cache
def load_language(locale: str) -> Language:
    """Load a language. One that has no file is English."""
    path = file_for(locale)
    return Language(read_translations(path), *marks_of(locale)) if path else Language()


def read_translations(path: Path) -> gettext.GNUTranslations:
    """Compile a file in memory, so that there are no `.mo` files to keep up to date."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with path.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@cache
def marks_of(locale: str) -> tuple[str, str]:
    """Look up a locale's decimal mark and group mark, whether or not it has a file."""
    if locale.startswith("en"):
        return ".", ","
    from babel import UnknownLocaleError, localedata, numbers

    name = locale.replace("-", "_")
    try:
        return numbers.get_decimal_symbol(name), numbers.get_group_symbol(name)
    except (UnknownLocaleError, ValueError):  # one that Discord has added since
        return ".", ","
    finally:
        localedata.clear_caches()  # megabytes of calendars and currencies, for two characters
