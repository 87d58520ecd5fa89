"""How Cybersuit is played. Its numbers and formulas are read from its file."""

from collections.abc import Iterator

from bot.core.messages.settings import NPC_DEATHS
from bot.core.messages.turns.initiative import NEW_ROUNDS, ORDER_OF_TURNS
from bot.features.rulebook import statements
from bot.games.cybersuit import settings
from bot.text.markup import bold
from bot.text.rule_words import RuleWords
from bot.text.topic import Chapter, Topic
from bot.text.translator import N_
from rules.cybersuit.book import BOOK, CRITICAL_HIT
from rules.cybersuit.sheet import Suit
from rules.game_file import ACTIONS


def _damage(words: RuleWords) -> Iterator[str]:
    hits = {result: words.formula(result.damage.text) for result in words.file.attack.results if result.damage}
    if len({*hits.values()}) == 1:
        yield words.say(N_("A hit deals {hit_damage}."))
    elif hits:
        yield from (words.t.pair(bold(words.result(result.name)), damage) for result, damage in hits.items())
    else:
        yield words.t("No result deals damage.")


def _charge(words: RuleWords) -> Iterator[str]:
    yield words.say(
        N_(
            "The energy shield is counted in charges. Each energy attack that lands uses one up, and its damage "
            "is halved."
        )
        if 2 * words.file.number("charges.stops") == 100
        else N_(
            "The energy shield is counted in charges. Each energy attack that lands uses one up, which stops "
            "{charges_stops}% of its damage."
        )
    )


def _recharge(words: RuleWords) -> Iterator[str]:
    worded = {
        0: N_("No charge comes back during a fight."),
        1: N_("After a round without damage, a suit gets a charge back as its next turn begins."),
    }
    several = N_("After a round without damage, a suit gets {charges_regained} charges back as its next turn begins.")
    yield words.say(worded.get(words.file.number("charges.regained"), several))


def _charges(words: RuleWords) -> Iterator[str]:
    if (charges := Suit.defaults(Suit.custom_under(words.file))["shield"]) == 1:
        yield words.t("A suit has one charge unless its sheet says otherwise, and enters every fight fully charged.")
    else:
        yield words.t(
            "A new suit's charges are {number} by default, and it enters every fight fully charged.", number=charges
        )


def _recharging(words: RuleWords) -> Iterator[str]:
    if (regained := words.file.number("charges.regained")) == 1:
        yield words.t(
            "Recharging starts in round 2, gives one charge a round at most, and stops at the sheet's number. A "
            "disabled suit does not recharge. `/shield` tells when the next is due."
        )
    elif regained:
        yield words.t(
            "Recharging starts in round 2, happens once a round at most, and stops at the sheet's number. A disabled "
            "suit does not recharge. `/shield` tells when the next is due."
        )


def _turn(words: RuleWords) -> Iterator[str]:
    if words.file.figures[ACTIONS].text == "1":
        yield words.t(
            "Your turn holds a standard action and a move. You may trade the standard action for a second move."
        )
    else:
        yield words.say(
            N_("Your turn holds {turns_actions} standard actions and a move. Each may be traded for a move.")
        )


_TOPICS = (
    Topic(
        key="cybersuit-attack",
        title=N_("Attack rolls and AC"),
        words=N_("attack, AC, armour class, critical hit, natural 20, to hit, bonus"),
        book=(
            statements.rolls,
            N_("A suit's AC is {figures_ac}, and modifications can raise it."),
            statements.results,
            statements.special_attacks,
        ),
        rulings=(
            N_("The first result that holds applies. With none, it is a miss."),
            N_("The attack roll also gains from modifications, conditions and the `bonus` option."),
            statements.guards,
            N_("The book reads both ways on a total that exactly matches the AC, so `ac-tie` decides."),
            statements.marked(
                CRITICAL_HIT,
                N_(
                    "It never says what a critical hit does, so `critical` decides for {results}. On `total`, "
                    "damage is "
                    "multiplied by {critical_multiplier}."
                ),
                N_("No result is a critical hit."),
            ),
        ),
        settings=(settings.AC_TIE, settings.CRITICAL),
        headings=statements.ATTACK_HEADINGS,
    ),
    Topic(
        key="cybersuit-damage",
        title=N_("Damage and MBA"),
        words=N_("damage, MBA, Power, multiplier, modification, energy rifle"),
        book=(
            _damage,
            N_(
                "Each weapon has its own MBA (base attack multiplier), which modifications and circumstances can "
                "improve."
            ),
        ),
        rulings=(
            N_(
                "What modifications, conditions and the `mba` option give is summed with the weapon's MBA before it "
                "is used."
            ),
            N_("Fractions are dropped at the very end."),
            N_(
                "A suit is created holding the energy rifle of the book's example: {rifle_damage} of energy damage, "
                "at MBA {rifle_mba}."
            ),
        ),
        settings=(settings.CRITICAL,),
    ),
    Topic(
        key="cybersuit-hp",
        title=N_("HP, self-destruction and ejection"),
        words=N_("HP, hit points, Defense, disabled, self-destruct, eject, pilot, death, dying"),
        book=(
            N_("A suit has {figures_hp} HP."),
            N_(
                "With no HP left a suit is immobile, and keeps only its hatch, radio and ejection capsule. "
                "Self-destruction starts at {health_dies_at} HP."
            ),
        ),
        rulings=(
            N_(
                "HP keep falling past 0. From 0 down the suit is disabled: it gets no turn and remains a target. "
                "Brought back above 0, it fights again."
            ),
            N_(
                "Once self-destruction starts a GM decides, seeing whether the pilot is inside. If they approve, the "
                "suit is destroyed with anyone aboard. If they refuse, it is left one HP short of self-destruction."
            ),
            N_(
                "Until that decision the pilot, who is pinged, can speak or `/action eject` at any moment. An empty "
                "suit never plays again in this fight."
            ),
            N_("A pilot who got out lives, and can still speak."),
            statements.refill,
        ),
        settings=(NPC_DEATHS,),
    ),
    Topic(
        key="cybersuit-shield",
        title=N_("Shield charges"),
        words=N_("shield, energy shield, charge, recharge"),
        book=(
            _charge,
            _recharge,
        ),
        rulings=(
            N_(
                "You do not choose: any damage of the energy type takes a charge, even from `/damage`, and no other "
                "type does."
            ),
            _charges,
            _recharging,
        ),
    ),
    Topic(
        key="cybersuit-initiative",
        title=N_("Initiative and turn order"),
        words=N_("initiative, round, turn order, Dexterity, block turns, latecomer"),
        book=(
            N_(
                "A fight opens with a roll for everyone: {turns_initiative}. Turns run from the best result to the "
                "worst, then the next round begins."
            ),
            N_("Roughly {round_seconds} seconds pass in the story each round."),
        ),
        rulings=(
            N_(
                "The book names no die, so that choice is ours, and the bot rolls for all. Mobility stands in for a "
                "missing Dexterity. A tie goes to the higher bonus, and failing that to a roll-off."
            ),
            N_("Whoever arrives mid-fight rolls at once, but first plays in the following round."),
            N_(
                "With `turns` on `block`, allies who follow each other in the order are called together and play as "
                "they come. Each still has one turn and one recharge."
            ),
            N_("`/turn give` interrupts a turn, which resumes afterwards. The tracker keeps the story's clock."),
        ),
        settings=(ORDER_OF_TURNS, NEW_ROUNDS),
    ),
    Topic(
        key="cybersuit-actions",
        title=N_("Actions in a turn"),
        words=N_("action, turn, standard action, move, free action, task, extra action"),
        book=(
            _turn,
            N_(
                "Shooting, striking, a manoeuvre, a throw and working on the scenery are standard actions. Free "
                "actions, such as talking, are unlimited."
            ),
        ),
        rulings=(
            N_(
                "The bot keeps count, and closes your turn once all is spent. To stop sooner, use `/turn end`, or "
                "`end:True` on your attack."
            ),
            N_("Hacking and using an item are standard actions too. Getting up or picking up a weapon takes a move."),
            N_(
                "`/action task` notes what you do to the scenery, and on request rolls {check_roll} for the GM to "
                "read. The GM gets a note on the desk."
            ),
            statements.check_results,
            N_("One more action can be given by a GM, with `/init set extra:True`."),
            N_(
                "A move and an attack posted ahead are both played, in the order given. With `to`, `/orders set` "
                "moves first."
            ),
        ),
    ),
    Topic(
        key="cybersuit-manoeuvres",
        title=N_("Manoeuvres and holds"),
        words=N_("manoeuvre, maneuver, trip, disarm, grapple, sunder, escape, prone"),
        book=(
            N_(
                "Tripping, disarming, grappling and *separar* are named as standard actions, with no rule for any of "
                "them."
            ),
        ),
        rulings=(
            N_("Both suits roll {manoeuvre_roll}, and the attacker needs the higher total."),
            N_(
                "**Trip**: the target is prone until it spends a move getting up. To go anywhere then takes a "
                "second move. Being prone changes no roll."
            ),
            N_("**Disarm**: the weapon in hand falls, and recovering it costs a move."),
            N_(
                "**Grapple**: the target goes nowhere while anyone holds it. Each hold ends when the target wins "
                "an escape against that holder, or the holder moves or can no longer fight."
            ),
            N_("**Sunder**, our reading of *separar*: the weapon in hand is useless until a `/repair`."),
        ),
    ),
    Topic(
        key="cybersuit-blasts",
        title=N_("Throws, blasts and reactions"),
        words=N_("throw, grenade, scenery, blast, explosion, dodge, reaction"),
        book=(
            N_("Hurling a grenade or a piece of the scenery takes a standard action."),
            N_("Some moments allow a reaction, mostly during an enemy's turn: diving away from an explosion, say."),
        ),
        rulings=(
            N_(
                "`/action throw` takes several targets. A single attack roll is read against each, and all who are "
                "hit share a single roll of the weapon's damage."
            ),
            N_("Scenery counts as a weapon of {scenery_damage} damage, at MBA {scenery_mba}."),
            N_(
                "A weapon made to be thrown uses its own dice and MBA: one marked `thrown`, or else, unless marked "
                "otherwise, one that is explosive or counts its ammunition. Any other flies as scenery, at one "
                "target, and is dropped."
            ),
            N_(
                "For a blast, the GM gives `/damage` a `dodge` number. Every suit that can still fight rolls "
                "{dodge_roll}, and reaching that number stops {dodge_stops}% of the damage."
            ),
            N_("Other reactions go through `/action react`, at any time: it posts your words and rolls nothing."),
        ),
    ),
    Topic(
        key="cybersuit-hacking",
        title=N_("Hacking a suit"),
        words=N_("hack, hacking, remote, Scanner"),
        book=(N_("An energy shield is worth +{hack_shield} to resist a hack made from a distance."),),
        rulings=(
            N_(
                "`/action hack` costs a standard action. Each side rolls {hack_roll}, and the hacker needs the "
                "higher total."
            ),
            N_(
                "The shield's bonus needs a charge, and does not use it up. A hack counts as remote unless you give "
                "`remote:False`."
            ),
            N_("What a successful hack does is up to the GM, who gets a note on the desk. Play goes on meanwhile."),
        ),
    ),
    Topic(
        key="cybersuit-sheet",
        title=N_("A suit's stats"),
        words=N_("stats, attribute, level, Mobility, figures, counters"),
        rulings=(
            N_("Make a suit with **Join** or `/sheet suit`, and change it with `/sheet edit`."),
            statements.sheets(Suit, BOOK),
            statements.about("gear"),
        ),
        headings=(*statements.SHEET_HEADINGS, *statements.GEAR_HEADINGS),
    ),
)
CHAPTER = Chapter("cybersuit", "Cybersuit", "cybersuit", _TOPICS)


REMARKS = {
    "zones": (N_("In Cybersuit, manoeuvres and a hack by contact take the same zone."),),
    "adjustments": (N_("In Cybersuit, a shield counts against `/damage` only if its type is energy."),),
    "abilities": (
        N_(
            "In Cybersuit, `dodge` replaces the attack roll: a target that makes it takes less damage, as from "
            "any blast, or avoids a condition that comes with none."
        ),
    ),
    "modifiers": (
        N_(
            "In Cybersuit, `critical` is the lowest natural roll that makes a hit critical. It turns no miss "
            "into a hit."
        ),
        N_(
            "In Cybersuit, `attack` goes on attack rolls and the attack bonus, `ac` on AC, `mba` on the MBA, and "
            "`damage` on the weapon's damage, before anything multiplies it."
        ),
    ),
}
