"""A campaign's settings: the games' switches, the language and the pace."""

from bot.core.matching import pick
from bot.games.registry import SWITCHES
from bot.storage.records import Campaign
from bot.text import values
from bot.text.markup import clip
from bot.text.settings import DURATIONS, MEANINGS, OFF
from bot.text.translator import LANGUAGES, Translator, translator
from rules.names import fold
from rules.refusals import BadChoice

CHOICES = {"language": LANGUAGES, "on-deadline": ("orders", "pass", "ask-gm"), **SWITCHES}
DEFAULTS = {"remind-after": str(24 * 3600), "deadline": OFF} | {name: options[0] for name, options in CHOICES.items()}


def of(campaign: Campaign) -> dict[str, str]:
    return DEFAULTS | campaign.options.settings


def language(campaign: Campaign) -> Translator:
    return translator(of(campaign)["language"])


def seconds(campaign: Campaign, setting: str) -> int | None:
    stored = of(campaign)[setting]
    return None if stored == OFF else int(stored)


def name(typed: str) -> str:
    return pick(typed.replace("_", "-").replace(" ", "-").replace("armor", "armour"), DEFAULTS, str)


def value(setting: str, typed: str) -> str:
    if setting in DURATIONS:
        return str(values.duration(typed) or OFF)
    for choice in CHOICES[setting]:
        spellings = (choice, *((choice[:2], MEANINGS[setting][choice].split()[0]) if setting == "language" else ()))
        if fold(typed).removesuffix("%").strip() in map(fold, spellings):
            return choice
    raise BadChoice(field=setting, text=clip(typed, 50), choices=list(CHOICES[setting]))
