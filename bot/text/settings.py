"""The two kinds of campaign setting: how each is stored, typed and explained."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, cast

from bot.text import times
from bot.text.markup import clip
from bot.text.synonyms import setting_spellings, setting_word
from bot.text.translator import LANGUAGES, Translator
from rules.names import fold
from rules.refusals import BadChoice
from rules.switches import Switch, V

OFF = "off"


def _key(typed: str) -> str:
    return re.sub(r"[\s_'’%-]", "", fold(typed))


@dataclass(frozen=True, eq=False)
class ChoiceSetting(Generic[V]):
    switch: Switch[V]
    title: str
    meanings: Mapping[str, str]  # by value
    brisk: V | None = None  # the value of a game's setting that keeps a fight moving
    otherwise: str = ""  # the meaning of any other `{value}`, where the setting is a percentage of a game's file
    by_channel: bool = True  # a channel can have its own value
    routine: bool = False  # it changes no rule that players count on

    def __post_init__(self) -> None:
        if self.meanings.keys() != set(self.switch.values):
            raise ValueError(f"{self.name} needs one meaning for each of {self.switch.values}")

    @property
    def name(self) -> str:
        return self.switch.name

    @property
    def is_routine(self) -> bool:
        return self.routine or self.brisk is not None

    def of(self, settings: Mapping[str, str]) -> V:
        return self.switch.of(settings)

    def parse(self, t: Translator, typed: str) -> V:
        for choice in self.switch.values:
            # A language also goes by its first two letters, and by its own name.
            others = (choice[:2], self.meanings[choice].split()[0]) if choice in LANGUAGES else ()
            if _key(typed) in map(_key, (*setting_spellings(t, self.name, choice), *others)):
                return choice
        if self.is_valid(number := typed.strip().removesuffix("%").strip()):
            return cast(V, str(int(number)))
        choices = [self.shown(t, choice) for choice in self.switch.values]
        raise BadChoice(field=setting_word(t, self.name), text=clip(typed, 50), choices=choices)

    def is_valid(self, stored: str) -> bool:
        percentage = bool(self.otherwise and re.fullmatch("[0-9]{1,4}|10000", stored))
        return stored in self.switch.values or percentage

    def shown(self, t: Translator, stored: str) -> str:
        return setting_word(t, self.name, stored)

    def meaning(self, t: Translator, stored: str) -> str:
        return t(self.meanings.get(stored, self.otherwise), value=stored)


@dataclass(frozen=True)
class DurationSetting:
    """A setting that is a length of time, stored in seconds or as `off`."""

    name: str
    title: str
    when_off: str
    default: str = OFF
    is_routine: bool = True

    def of(self, settings: Mapping[str, str]) -> str:
        return settings.get(self.name, self.default)

    def seconds(self, settings: Mapping[str, str]) -> int | None:
        return None if self.of(settings) == OFF else int(self.of(settings))

    def parse(self, t: Translator, typed: str) -> str:
        off = _key(typed) in map(_key, setting_spellings(t, self.name, OFF))
        return OFF if off else str(times.duration(typed) or OFF)

    def is_valid(self, stored: str) -> bool:
        return stored == OFF or times.SHORTEST <= int(stored) <= times.LONGEST

    def shown(self, t: Translator, stored: str) -> str:
        return setting_word(t, self.name, OFF) if stored == OFF else t.duration(int(stored))

    def meaning(self, t: Translator, stored: str) -> str:
        return t(self.when_off) if stored == OFF else t.pair(t(self.title), self.shown(t, stored))


Setting = ChoiceSetting[Any] | DurationSetting


def named(t: Translator, settings: Iterable[Setting], typed: str) -> Setting | None:
    """Return the setting that has this name or title in any language."""
    for setting in settings:
        if _key(typed) in map(
            _key, (*setting_spellings(t, setting.name), *(each(setting.title) for each in t.languages))
        ):
            return setting
    return None


def label(t: Translator, setting: Setting, stored: str | None = None) -> str:
    """Return the setting's name as it can be typed, with that value."""
    return f"`{setting_word(t, setting.name)}`" + (f" **{setting.shown(t, stored)}**" if stored else "")
