"""The three languages. English is written in the code; the others are the gettext catalogues in `locales/`."""

import gettext
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from bot.text.vocabulary import Vocabulary
from rules.names import fold

_LOCALES = {"en": "en_GB", "fr": "fr", "pt-BR": "pt_BR"}
LANGUAGES = tuple(_LOCALES)
LOCALES = Path(__file__).parent.parent / "locales"
# “de Aube” becomes “d’Aube”. Nothing in a name tells a mute h from another, and most are mute.
_ELIDABLE, _VOWEL = re.compile(r"\b([Dd]|[Qq]u)e \{(\w+)\}"), re.compile(r"\**h?[aeiouœæ]|\**h?y[^aeiou]")
# “de Le Téméraire” becomes “du Téméraire”, and “à Les Ombres” “aux Ombres”.
_ARTICLE = re.compile(r"\b([Dd]e|[Àà]) (\**)(Les?) (?=\w)")
_CONTRACTED = {"de Le": "du", "de Les": "des", "à Le": "au", "à Les": "aux"}


def _contracted(found: re.Match[str]) -> str:
    word = _CONTRACTED[f"{found[1].lower()} {found[3]}"]
    return f"{word if found[1].islower() else word.title()} {found[2]}"


def N_(message: str) -> str:
    """Mark a message that is translated later, where it is used."""
    return message


def catalogue_files(folder: Path, language: str) -> list[Path]:
    return sorted((folder / language.replace("-", "_")).glob("*.po"))


@cache
def _catalogue(folders: tuple[Path, ...], language: str) -> gettext.NullTranslations:
    whole = gettext.NullTranslations()
    for path in (path for folder in folders for path in catalogue_files(folder, language)):
        write_mo(compiled := BytesIO(), read_po(BytesIO(path.read_bytes())))
        whole.add_fallback(gettext.GNUTranslations(BytesIO(compiled.getvalue())))
    return whole


class Translator:
    """One language's translator, called as `t("Hello {name}", name=…)`. It escapes no value: do that first."""

    def __init__(self, language: str, languages: "Languages") -> None:
        self.language, self.languages, self.words = language, languages, languages.words
        self._locale = Locale.parse(_LOCALES[language])
        self._catalogue = _catalogue(languages.folders, language)

    def __call__(self, message: str, /, **values: object) -> str:
        return self._filled(self._catalogue.gettext(message), values)

    def template(self, message: str) -> str:
        return self._catalogue.gettext(message)

    def n(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        return self._filled(self._catalogue.ngettext(singular, plural, count), {"n": count, **values})

    def _filled(self, template: str, values: Mapping[str, object]) -> str:
        if self.language != "fr":
            return template.format(**values)
        template = _ELIDABLE.sub(
            lambda m: f"{m[1]}’{{{m[2]}}}" if _VOWEL.match(fold(str(values[m[2]])[:8])) else m[0], template
        )
        return _ARTICLE.sub(_contracted, template.format(**values))

    def number(self, value: float | Fraction, decimals: int | None = None) -> str:
        """Return the number with no thousands separator, so that it can be typed back."""
        if type(value) is int and decimals is None:
            return str(value).replace("-", "−")
        pattern = "0.###############" if decimals is None else f"0.{'0' * decimals}"
        exact = Decimal(str(value) if decimals is None else f"{float(value):.{decimals}f}")
        return format_decimal(exact, pattern, self._locale).replace("-", "−")

    def percent(self, share: float | Fraction) -> str:
        return format_percent(
            Decimal(f"{float(100 * share):.1f}") / 100, None, self._locale, decimal_quantization=False
        )

    def duration(self, seconds: int) -> str:
        days, hours, minutes = seconds // 86400, seconds % 86400 // 3600, seconds % 3600 // 60
        parts = (
            days and self.n("{n} day", "{n} days", days),
            hours and self.n("{n} hour", "{n} hours", hours),
            minutes and self.n("{n} minute", "{n} minutes", minutes),
        )
        return " ".join(part for part in parts if part)

    def date(self, at: int) -> str:
        """Return the date in UTC, for menus and files, where Discord cannot show a reader's own time."""
        return format_date(datetime.fromtimestamp(at, UTC), "long", self._locale)

    def pair(self, label: str, value: str) -> str:
        return self("{label}: {value}", label=label, value=value)

    def listed(self, words: Iterable[str]) -> str:
        return format_list([*words], locale=self._locale)


class Languages:
    """One bot's translators, with its games' words and catalogues. Each language is loaded when first asked for."""

    def __init__(self, words: Vocabulary, folders: Sequence[Path] = ()) -> None:
        self.words, self.folders = words, (LOCALES, *folders)
        self._loaded: dict[str, Translator] = {}

    def __getitem__(self, language: str) -> Translator:
        if language not in self._loaded:
            self._loaded[language] = Translator(language, self)
        return self._loaded[language]

    def __iter__(self) -> Iterator[Translator]:
        return (self[language] for language in LANGUAGES)


def language_of(locale: str) -> str:
    """Return our language for a Discord locale."""
    return locale if locale in LANGUAGES else "en"
