"""The descriptions of commands, options and choices, which Discord shows in each language."""

import asyncio
from gettext import NullTranslations
from pathlib import Path

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.languages.catalog import file_for, read_translations

# Names stay English, so that every example works for everyone.
_TRANSLATED = Location.command_description, Location.parameter_description, Location.choice_name


class Translator(app_commands.Translator):
    """Serves one registration, and lets go of the languages afterwards."""

    def __init__(self) -> None:
        self._files = {locale: file_for(locale.value) for locale in discord.Locale}
        self._translations: dict[Path | None, NullTranslations] = {}

    async def load(self) -> None:
        """Read every language."""
        for path in set(filter(None, self._files.values())):
            self._translations[path] = await asyncio.to_thread(read_translations, path)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Translate one description or choice. None leaves it in English."""
        translations = self._translations.get(self._files[locale])
        if translations is None or context.location not in _TRANSLATED:
            return None
        translated = translations.gettext(string.message)
        return None if translated == string.message else translated
