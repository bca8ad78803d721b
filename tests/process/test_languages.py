"""Each person is answered in their own language, by every part of the bot."""

import re
import shutil
import string

from babel.messages.pofile import write_po

from bot.languages.catalog import FOLDER
from scripts.languages import extract
from tests.rig.rules import GALLERY
from tests.tour import Tour

LOCALES = ["de", "es-ES", "fr", "ja", "ko", "pl", "pt-BR", "ru", "tr", "zh-CN"]
CODE = r"```.*?```|`[^`]*`"
# Names and notation, which are the same in every language.
NOT_ENGLISH = rf"{CODE}|<t:\d+:R>|<@\d+>|user\d+|Basecase|\w+\.(?:png|txt)|\b[XO]\b|\de-?\d"
RUNES = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x16A0, 0x16A0 + 52))))


def in_runes(message):
    pieces = re.split(r"(\{\w+\})", message)
    return "".join(piece if n % 2 else piece.translate(RUNES) for n, piece in enumerate(pieces))


def all_that_is_read(reply):
    alt_texts = [item["description"] for part in reply.parts(GALLERY) for item in part["items"]]
    return "\n".join([reply.text, *reply.labels, *alt_texts])


async def test_a_made_up_language_is_one_file_and_no_english_escapes_it(idle_rig, tmp_path):
    catalog = extract()
    catalog.locale, catalog.fuzzy = "fi", False
    for message in catalog:
        if message.id:
            forms = message.id
            message.string = (
                tuple(map(in_runes, forms)) if message.pluralizable else in_runes(forms)
            )
    shutil.copytree(FOLDER.parent, tmp_path / "bot")  # the working folder comes first on the path
    with (tmp_path / "bot" / "languages" / "fi.po").open("wb") as file:
        write_po(file, catalog)
    await idle_rig.start()

    texts = list(map(all_that_is_read, await Tour(idle_rig, "fi").run()))
    lines = {
        line for text in texts for line in re.sub(NOT_ENGLISH, "", text, flags=re.S).split("\n")
    }
    assert [line for line in sorted(lines) if re.search("[A-Za-z]", line)] == []
    for command in idle_rig.api.commands.values():
        for described in command, *command["options"]:
            assert described["description_localizations"]["fi"] == in_runes(
                described["description"]
            )
            assert not described.get("name_localizations")
