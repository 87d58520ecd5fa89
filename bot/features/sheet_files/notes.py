"""What an import had to assume. Each is worded like a refusal, but only told."""

from bot.text.refusals import Refused
from bot.text.translator import N_


class Converted(Refused):
    WORDS = N_("{field} was converted to kilograms: “{text}” became {number}.")
    field: str
    text: str
    number: float


class AsPercent(Refused):
    WORDS = N_("{field} was taken for a percentage: “{text}” became {number}.")
    field: str
    text: str
    number: float


class CommaDropped(Refused):
    WORDS = N_("A name cannot hold a comma, so “{text}” became {name}.")
    text: str
    name: str


class HpKept(Refused):
    WORDS = N_("{name} keeps the file's {number} HP, though its other figures would give {expected}.")
    name: str
    number: int
    expected: int


class NotAsDerived(Refused):
    WORDS = N_("{field} follows from the other figures, so {name} has {expected}, not “{text}”.")
    field: str
    name: str
    expected: int
    text: str


class MayBeMisspelt(Refused):
    WORDS = N_("If {option} was meant for {field}, correct it and import again.")
    field: str
    gear: str
    option: str


class OtherEncoding(Refused):
    WORDS = N_(
        "The file is not in UTF-8. It was read as {encoding}, which gives {name}. If that is wrong, save it as "
        "“CSV UTF-8” or .xlsx (for TOML, choose UTF-8 in your editor), and import that instead."
    )
    encoding: str
    name: str


class RestLeftOut(Refused):
    WORDS = N_("In {field}, only {figure} was read, and “{text}” was left out.")
    field: str
    figure: str
    text: str


class DefaultTaken(Refused):
    WORDS = N_("In {field}, “{text}” is no figure, so {name} has the default of {number}.")
    field: str
    text: str
    name: str
    number: float


class RangeLeftOut(Refused):
    WORDS = N_("{field} does not look like a number of zones. If it is one, call that column `weapon range`.")
    field: str


class ForGmsOnly(Refused):
    WORDS = N_("Only a GM's file gives a sheet a past or a lasting condition, so those of {names} were left out.")
    names: list[str]


class NoStoredValue(Refused):
    WORDS = N_("Cells with an error or an uncomputed formula, such as {text}, were read as empty.")
    text: str


class TabsLeftOut(Refused):
    WORDS = N_("Tabs that are hidden or hold no sheets were left out: {names}.")
    names: list[str]


class TabsOfEquipment(Refused):
    WORDS = N_("Tabs that list equipment were left out: {names}. If they hold creatures, give them an `hp` column.")
    names: list[str]


class TabsWithoutNames(Refused):
    WORDS = N_("Tabs with no column of names were left out: {names}. To read them, call that column `name`.")
    names: list[str]


class NamesFrom(Refused):
    WORDS = N_("The names were read from {field}, and not from {option}.")
    field: str
    option: str


class BonusLeftOut(Refused):
    WORDS = N_("In {field}, a figure such as “{text}” was left out, and the weapon is named after the column.")
    field: str
    text: str


class UsualHp(Refused):
    WORDS = N_("No HP were read for {names}, so the default of {number} applies. To set them, use an `hp` column.")
    field: str  # `hp`, or the game's own name for it
    names: list[str]
    number: int


class StandardGear(Refused):
    WORDS = N_(
        "Sheets such as {name} also get {weapon}, which the file does not list and an NPC may use. To go without, add "
        "a `standard_gear` column that says `no`."
    )
    name: str
    weapon: str


class BelowStandard(Refused):
    WORDS = N_(
        "Weapons with no {label}, such as {name}, have {label} {number}, where {weapon} has {expected}. To set it, "
        "add the column {field}."
    )
    label: str
    field: str
    name: str
    number: int
    weapon: str
    expected: int


class GameAssumed(Refused):
    WORDS = N_("Sheets such as {name} were read for the game “{text}”. For another, add a `game` column.")
    name: str
    text: str
