"""Statements that are written from a game's file, for the books' topics and those of a campaign's own games."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.features.game_files import account
from bot.text.markup import bold
from bot.text.rule_words import RuleWords
from bot.text.topic import Statement
from bot.text.translator import N_
from rules.game_file import BASE_HP, HP, AttackRules, GameFile, Stat
from rules.sheet import Sheet

SHEET_HEADINGS, GEAR_HEADINGS, ATTACK_HEADINGS = (account.KEYS[each] for each in ("sheet", "gear", "attack"))
_CODE = re.compile(r"\\.|`([^`]*)`")


def _readable(words: RuleWords, lines: Iterable[str]) -> Iterator[str]:
    """Yield an account's lines for a player. It gives formulas as code, for the GM who types them."""
    return (_CODE.sub(lambda found: found[0] if found[1] is None else words.formula(found[1]), line) for line in lines)


def _told(words: RuleWords, file: GameFile, subject: account.Subject) -> list[account.Section]:
    return [section for section in account.sections(words.t, file) if section.subject == subject]


def about(subject: account.Subject) -> Statement:
    """Return the statement of all that the file says on a subject."""
    return lambda words: (
        line for each in _told(words, words.file, subject)[:1] for line in _readable(words, each.lines)
    )


def rolls(words: RuleWords) -> Iterator[str]:
    rules = words.file.attack
    for key, roll in rules.rolls.items():
        message = N_("An attack rolls {formula}.") if key == rules.attack else N_("It also rolls {name}: {formula}.")
        yield words.t(message, name=bold(words.name(key)), formula=words.formula(roll.text))


def results(words: RuleWords) -> Iterator[str]:
    named = (replace(result, name=words.result(result.name)) for result in words.file.attack.results)
    yield from _readable(words, (account.result_line(words.t, each, first=not at) for at, each in enumerate(named)))


def special_attacks(words: RuleWords) -> Iterator[str]:
    """Yield the rolls and results that some weapons have for themselves."""
    for section in _told(words, words.file, "attack")[1:] if words.file.special_attacks else ():
        yield from (words.t.pair(f"*{section.title}*", line) for line in _readable(words, section.lines))


def marked(mark: str, message: str, otherwise: str) -> Statement:
    """Return the statement that lists, as `{results}`, the results that carry a book's mark."""

    def statement(words: RuleWords) -> Iterator[str]:
        tables = (words.file.attack, *words.file.special_attacks)
        names = {bold(words.result(r.name)): None for rules in tables for r in rules.results if mark in r.marks}
        yield words.say(message, results=words.t.listed(names)) if names else words.say(otherwise)

    return statement


def _guard(words: RuleWords, rules: AttackRules) -> str:
    t = words.t
    if rules.reads_ac:
        return t("The target's `ac` modifiers and its cover go on its AC, in its favour.")
    if rules.defence:
        return t("The target's `ac` modifiers and its cover go on its defence roll, in its favour.")
    if rules.attack:
        return t("The target's `ac` modifiers and its cover count against the attack roll.")
    return t("With no roll and no AC to go on, `ac` modifiers and cover do nothing.")


def guards(words: RuleWords) -> Iterator[str]:
    """Yield where the target's modifiers go, and for which weapons they go elsewhere."""
    yield (usual := _guard(words, words.file.attack))
    for rules in words.file.special_attacks:
        if (own := _guard(words, rules)) != usual:
            yield words.t.pair(bold(rules.name), own)


def sheets(form: type[Sheet], book: GameFile) -> Statement:
    """Return the statement of a book's stats, and of the figures and counters that a campaign adds to its own."""

    def statement(words: RuleWords) -> Iterator[str]:
        file = words.file
        defaults = form.defaults(form.custom_under(file))

        def shown(key: str, stat: Stat) -> Stat:
            default = defaults.get(key) if stat.default is None else stat.default
            return replace(stat, name=words.name(key), default=default if isinstance(default, int) else None)

        stats = {key: shown(key, stat) for key, stat in file.stats.items()}
        added = replace(file, stats=stats, figures={k: v for k, v in file.figures.items() if k not in book.figures})
        return (line for section in _told(words, added, "sheet") for line in _readable(words, section.lines))

    return statement


def refill(words: RuleWords) -> Iterator[str]:
    if words.file.refills_hp:
        yield words.t("HP come back when a fight ends.")


def check_results(words: RuleWords) -> Iterator[str]:
    rows = enumerate(words.file.check.results)
    lines = (account.result_line(words.t, each, first=not at, attack=False) for at, each in rows)
    return (words.t.pair(words.t("Checks"), line) for line in _readable(words, lines))


def hit_points(words: RuleWords) -> Iterator[str]:
    if formula := words.file.figures.get(BASE_HP):
        yield words.t("A sheet has {formula} HP.", formula=words.formula(formula.text))
    else:
        yield words.t("A sheet gives its own HP, by default {number}.", number=words.file.stats[HP].default)
