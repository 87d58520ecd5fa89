"""What a game's file makes the game do, in plain words. It answers a change, and is that game's `/rules`."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from bot.core.messages import effects
from bot.narration.workings import is_plain, term
from bot.text import terms
from bot.text.markup import bold, code, dotted, escape
from bot.text.translator import Translator
from rules import limits
from rules.dice.named import GameFormula
from rules.game_file import AC, ACTIONS, BASE_HP, DIES_AT, HP, MAX, START, AttackRules, GameFile, Result, Stat
from rules.gear import Item, Weapon
from rules.names import identifier

Subject = Literal["sheet", "turns", "attack", "health", "gear", "check"]


KEYS: Mapping[Subject, tuple[str, ...]] = {
    "sheet": ("stats", "figures", "counters"),
    "turns": ("turns",),
    "attack": ("rolls", "results", "attacks", "better"),
    "health": ("health",),
    "gear": ("weapon", "ability", "condition"),
    "check": ("check",),
}


class Section(NamedTuple):
    subject: Subject
    title: str
    lines: list[str]


def _formula(formula: GameFormula) -> str:
    return code(formula.text)


def _stat(t: Translator, file: GameFile, stat: Stat) -> str:
    label = terms.term(t, t.words.fields if file.based_on else {}, stat.name)
    label = term(t, stat.name) if identifier(stat.name) in (HP, AC) else label
    name = f"**{label}**" + ("" if stat.default is None else f" {t.number(stat.default)}")
    if stat.high is None:
        return name if stat.low is None else t("{stat} (at least {low})", stat=name, low=stat.low)
    if stat.low is None:
        return t("{stat} (at most {high})", stat=name, high=stat.high)
    return t("{stat} ({low} to {high})", stat=name, low=stat.low, high=stat.high)


def _sheet(t: Translator, file: GameFile) -> Iterator[str]:
    if file.stats:
        yield t(
            "Stats, with their defaults: {stats}.",
            stats=", ".join(_stat(t, file, each) for each in file.stats.values()),
        )
    for key, formula in file.figures.items():
        if (name := HP if key == BASE_HP else key) in file.labels:
            yield f"**{term(t, file.labels[name])}** = {_formula(formula)}"
    refills = {"turn": t("refills each turn"), "fight": t("refills after each fight"), "never": t("never refills")}
    resets = {
        "attack": t("starts over after each attack"),
        "turn": t("starts over each turn"),
        "fight": t("starts over after each fight"),
    }
    for key, counter in file.counters.items():
        most, start = file.figures.get(MAX + key), file.figures.get(START + key)
        limit, begins = (
            t("at most {most}", most=_formula(most)) if most else "",
            t("starts at {start}", start=_formula(start)) if start else "",
        )
        yield t.pair(
            t("Counter {name}", name=bold(counter.name)),
            ", ".join(filter(None, (limit, begins, resets.get(counter.reset) or refills[counter.refill]))),
        )


def _turns(t: Translator, file: GameFile) -> Iterator[str]:
    actions = file.figures.get(ACTIONS)
    many = _formula(actions) if actions and actions.text != "1" else ""
    if file.declared:
        yield t("Everyone declares one thing, then all of it lands together.")
        yield many and t("A declared attack is made {number} times.", number=many)
    else:
        yield (
            t("A turn is {number} actions and one move.", number=many)
            if many
            else t("A turn is one action and one move.")
        )
    if file.initiative:
        yield t("The highest {formula} goes first.", formula=_formula(file.initiative))
    else:
        yield t("Units go in the order in which they joined.")


def _case(t: Translator, result: Result, *, first: bool) -> str:
    if result.when:
        return t("if {test}", test=_formula(result.when))
    if not result.on:
        return t("always") if first else t("otherwise")
    low, high = result.on
    return t("on {range}", range=f"{low}+" if high == limits.LARGEST else f"{low}–{high}" if low < high else low)


def _lasting(t: Translator, condition: str, rounds: int | None) -> str:
    return effects.inflicted(t, Weapon(name="", damage="", condition=condition, rounds=rounds))


def result_line(t: Translator, result: Result, *, first: bool = False, attack: bool = True) -> str:
    does = [
        result.damage and t("deals {damage}", damage=_formula(result.damage)),
        result.condition and t("puts on {condition}", condition=_lasting(t, result.condition, result.rounds)),
        attack and not (result.hit or is_plain(result.name)) and t("a miss"),
        result.backlash and t("the attacker takes {damage}", damage=_formula(result.backlash)),
        result.earns
        and t("the attacker earns {amount} {counter}", amount=_formula(result.earns), counter=escape(result.counter)),
        result.own_condition
        and t("the attacker gets {condition}", condition=_lasting(t, result.own_condition, result.rounds)),
        result.again and t("the attacker gains an action"),
        result.mishap and t("a mishap"),
    ]
    head, told = (
        f"{bold(result.name)}, {_case(t, result, first=first)}",
        ", ".join(each for each in does if each and isinstance(each, str)),
    )
    return t.pair(head, told) if told else head


def attack_lines(t: Translator, file: GameFile, rules: AttackRules) -> Iterator[str]:
    """Yield the rolls and results. For some weapons' own, only what differs from the game's."""
    special = rules is not file.attack
    rolls = {key: roll for key, roll in rules.rolls.items() if not special or roll is not file.attack.rolls.get(key)}
    if rolls:
        listed = ", ".join(f"{term(t, file.labels[key])} {_formula(roll)}" for key, roll in rolls.items())
        yield t.pair(t("Rolls"), listed)
    if special and rules.results is file.attack.results:
        return
    yield from (result_line(t, result, first=not at) for at, result in enumerate(rules.results))
    if not rules.results:
        yield t("An attack is posted, and the GM rules on it from the desk.")
    elif rules.results[-1].on or rules.results[-1].when:
        yield t("The first result that holds applies. With none, it is a miss.")


def _attack(t: Translator, file: GameFile) -> Iterator[str]:
    yield from attack_lines(t, file, file.attack)
    if file.low_is_better:
        yield t("Low rolls are better, so a bonus is taken off the roll.")


def _health(t: Translator, file: GameFile) -> Iterator[str]:
    if file.nobody_dies:
        yield t("At 0 HP a unit is beaten. Nobody dies.")
    elif (dies_at := file.figures.get(DIES_AT)) and dies_at.text != "0":
        yield t("At 0 HP a unit is disabled. At {hp} it is dying, and a GM decides.", hp=_formula(dies_at))
    else:
        yield t("At 0 HP a unit is dying, and a GM decides.")
    yield t("HP come back when a fight ends.") if file.refills_hp else t("Lost HP stay lost until they are healed.")


def _gear(t: Translator, file: GameFile) -> Iterator[str]:
    for piece in file.gear:
        if isinstance(piece, Item):
            yield effects.ability(t, piece)
        else:
            inflicts = piece.condition and t("puts on {condition}", condition=effects.inflicted(t, piece))
            kind, shots = (
                terms.term(t, terms.TYPES, piece.type),
                piece.ammo is not None and f"{t('Ammunition')} {piece.ammo}",
            )
            yield "🗡️ " + dotted(bold(piece.name), escape(piece.damage), kind, inflicts, effects.reach(t, piece), shots)
    yield from (effects.defined(t, condition) for condition in file.conditions)


def _check(t: Translator, file: GameFile) -> Iterator[str]:
    if any(key.startswith("check.") for key in file.keys):
        yield t("A check rolls {formula}.", formula=_formula(file.check.rolls["check"]))
        yield from (result_line(t, each, first=not at, attack=False) for at, each in enumerate(file.check.results))


def sections(t: Translator, file: GameFile) -> list[Section]:
    """Return the whole game, subject by subject. A book has more rules than these, in its own pages."""
    special = [
        Section(
            "attack",
            t("Attacks with {name}", name=", ".join(dict.fromkeys((rules.name, *rules.types[1:])))),
            [*attack_lines(t, file, rules)],
        )
        for rules in file.special_attacks
    ]
    found = [
        Section("sheet", t("Sheets"), [*_sheet(t, file)]),
        Section("turns", t("Turns"), [*filter(None, _turns(t, file))]),
        Section("attack", t("Attacks"), [*_attack(t, file)]),
        *special,
        Section("health", t("Going down"), [*_health(t, file)]),
        Section("gear", t("Everyone's gear, and conditions"), [*_gear(t, file)]),
        Section("check", t("Checks"), [*_check(t, file)]),
    ]
    return [section for section in found if section.lines]
