"""The chapter of a campaign's own game: what its file says, and what the bot does that the file does not show."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.settings import NPC_DEATHS
from bot.core.registry import Registry
from bot.features.rulebook import statements
from bot.text.markup import bold
from bot.text.rule_words import RuleWords
from bot.text.topic import Chapter, Topic
from bot.text.translator import N_
from rules import limits
from rules.game_file import GameFile, Result


def _results(file: GameFile) -> list[Result]:
    return [result for rules in (file.attack, *file.special_attacks) for result in rules.results]


def _counters(words: RuleWords) -> Iterator[str]:
    if words.file.counters:
        yield words.t("A counter never goes under 0, and an ability that spends more than is left is not offered.")


def _turn(words: RuleWords) -> Iterator[str]:
    t = words.t
    if words.file.declared:
        yield t(
            "A unit does one thing a round: it moves, attacks or uses an ability. You can change it until the round "
            "is resolved."
        )
        yield t(
            "Moves and abilities with no attack come first. Every declared attack is then rolled, even that of a unit "
            "which falls in the same round."
        )
        yield t("After an attack, each further action is a weapon's attack on the same target, while it stands.")
        return
    yield t("An action may be traded for a move. Your turn closes once all is spent, or with `/turn end`.")
    if words.file.initiative:
        yield t("Initiative is worked out once a fight. A tie goes to the higher bonus, then to whoever joined first.")
    yield t("Whoever arrives mid-fight first plays in the following round.")


def _modifiers(words: RuleWords) -> Iterator[str]:
    t, file = words.t, words.file
    if roll := file.attack.attack:
        message = (
            N_("The `bonus` option and `attack` modifiers are taken off the roll {name}.")
            if file.low_is_better
            else N_("The `bonus` option and `attack` modifiers are added to the roll {name}.")
        )
        yield t(message, name=bold(words.name(roll)))
    else:
        yield t("With no roll to go on, the `bonus` option and `attack` modifiers do nothing.")


def _outcomes(words: RuleWords) -> Iterator[str]:
    t, results = words.t, _results(words.file)
    if any(result.damage for result in results):
        yield t("`damage` modifiers are added to a hit's damage. It is never under 0, and drops any fraction.")
    if any(result.on for result in results):
        yield t("A total that a modifier takes past either end of the table counts as that end.")
    if any(result.mishap for result in results):
        yield t("A mishap is noted on the GM's desk, and play goes on. No modifier turns a roll into one.")
    if any(result.again for result in results):
        message = (
            N_("An action that a result gives repeats the attack in the same round, {most} times at most.")
            if words.file.declared
            else N_("An action that a result gives is for the same turn, {most} times at most.")
        )
        yield t(message, most=limits.AGAIN)


def _fate(words: RuleWords) -> Iterator[str]:
    if words.file.nobody_dies:
        yield words.t("A beaten unit is out of the fight, and no GM has to decide anything.")
    else:
        yield words.t("The others play on while a GM decides. A sheet whose death is approved enters no more fights.")


_SHEETS = Topic(
    key="sheets",
    title=N_("Sheets"),
    words=N_("stats, figures, counters, character"),
    book=(statements.about("sheet"),),
    rulings=(N_("Make a sheet with **Join** or `/sheet create`. Figures follow from its stats."), _counters),
    headings=statements.SHEET_HEADINGS,
)
_TURNS = Topic(
    key="turns",
    title=N_("Turns"),
    words=N_("turn, round, initiative, action, move, declare"),
    book=(statements.about("turns"),),
    rulings=(_turn,),
)
_ATTACKS = Topic(
    key="attacks",
    title=N_("Attacks"),
    words=N_("attack, to hit, damage, result, miss, bonus, AC, defence, mishap"),
    book=(statements.about("attack"), statements.special_attacks),
    rulings=(_modifiers, statements.guards, _outcomes),
    headings=statements.ATTACK_HEADINGS,
)
_HEALTH = Topic(
    key="health",
    title=N_("HP, and going down"),
    words=N_("HP, hit points, death, dying, beaten"),
    book=(statements.hit_points, statements.about("health")),
    rulings=(_fate,),
)
_GEAR = Topic(
    key="gear",
    title=N_("Everyone's gear, and conditions"),
    words=N_("game's gear, game's conditions"),
    book=(statements.about("gear"),),
    rulings=(N_("Every sheet of the game has this gear, beside its own."),),
    headings=statements.GEAR_HEADINGS,
)
_CHECKS = Topic(
    key="checks",
    title=N_("Checks"),
    words=N_("check, skill, difficulty"),
    book=(statements.about("check"),),
    rulings=(),
    headings=("check",),
)


def chapter(games: Registry, game: GamePresenter) -> Chapter:
    """Return the game's chapter. Its keys hold the game's name, since a suggestion can show them."""
    file, key = game.rules.game_file, f"game-{game.title}"
    assert file
    topics = (
        _SHEETS,
        replace(_TURNS, settings=tuple(games.settings[setting.name] for setting in game.turns.settings)),
        _ATTACKS,
        replace(_HEALTH, settings=() if file.nobody_dies else (NPC_DEATHS,)),
        *([_GEAR] if file.gear or file.conditions else []),
        *([_CHECKS] if any(each.startswith("check.") for each in file.keys) else []),
    )
    keyed = tuple(replace(topic, key=f"{key}-{topic.key}") for topic in topics)
    return Chapter(key, game.title, game.rules.id, keyed, own=True)
