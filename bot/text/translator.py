"""The three languages. English is written in the code; the others are the gettext catalogues in `locales/`."""

import gettext
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = ("en", "fr", "pt-BR")
LOCALES = Path(__file__).parent.parent / "locales"


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is used."""
    return message


def catalogue_files(language: str) -> list[Path]:
    return sorted((LOCALES / language.replace("-", "_")).glob("*.po"))


class Translator:
    """Called as `t("Hello {name}", name=…)`. Values go in as they are: escape users' text first."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = gettext.NullTranslations()
        for path in catalogue_files(language):
            compiled = BytesIO()
            write_mo(compiled, read_po(BytesIO(path.read_bytes())))
            self._catalogue.add_fallback(gettext.GNUTranslations(BytesIO(compiled.getvalue())))

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format(**values)

    def template(self, message: str) -> str:
        return self._catalogue.gettext(message)

    def n(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        return self._catalogue.ngettext(singular, plural, count).format(n=count, **values)

    def number(self, value: float | Fraction, decimals: int | None = None) -> str:
        text = f"{float(value):.{decimals}f}" if decimals is not None else str(value).removesuffix(".0")
        return (text if self.language == "en" else text.replace(".", ",")).replace("-", "−")

    def percent(self, share: float | Fraction) -> str:
        return self("{number}%", number=self.number(100 * share, 1).removesuffix(".0").removesuffix(",0"))

    def pair(self, label: str, value: str) -> str:
        return self("{label}: {value}", label=label, value=value)

    def listed(self, words: Iterable[str]) -> str:
        *first, last = [*words] or [""]
        return self("{first} and {last}", first=", ".join(first), last=last) if first else last


@cache
def translator(language: str) -> Translator:
    return Translator(language)


def language_of(locale: str) -> str:
    """Our language for a Discord locale."""
    return locale if locale in LANGUAGES else "en"
