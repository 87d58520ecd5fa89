"""How people fight in Ronde. The numbers and formulas are read from its file."""

from collections.abc import Iterator

from bot.core.messages.settings import NPC_DEATHS
from bot.core.messages.turns.declared import ENDING_ROUNDS, SECRECY
from bot.features.rulebook import statements
from bot.games.ronde import settings
from bot.text import terms
from bot.text.markup import bold
from bot.text.rule_words import RuleWords
from bot.text.topic import Chapter, Topic
from bot.text.translator import N_
from rules.ronde.book import BOOK, EXCEPTIONAL_HIT
from rules.ronde.sheet import Armour, Person, qualities


def _trouble(words: RuleWords) -> Iterator[str]:
    die, drops, falls = (words.file.number(f"mishap.{key}") for key in ("die", "drops", "falls"))
    troubles = {
        N_("On {faces} your weapon falls, and picking it up takes a round."): (1, min(drops, die)),
        N_("On {faces} you are prone until you move, which changes no roll."): (drops + 1, min(falls, die)),
        N_("On {faces} the GM is asked to invent something, and play goes on."): (max(drops, falls) + 1, die),
    }
    told = (
        words.t(message, faces=f"{low}–{high}" if low < high else low)
        for message, (low, high) in troubles.items()
        if low <= high
    )
    unarmed = [words.t("With nothing to drop, the GM is asked instead.")] if drops else []
    yield " ".join((words.say(N_("A d{mishap_die} picks the trouble.")), *told, *unarmed))


def _qualities(words: RuleWords) -> Iterator[str]:
    t = words.t
    for quality in qualities(words.file):
        stops, wear = (Armour(name="", quality=quality).figure(words.file, each) for each in ("stops", "wear"))
        told = t("stops {stops}% of hits, and wears by {wear}% of the damage", stops=stops, wear=wear)
        yield t.pair(bold(terms.plain(t, t.words.choices, quality)), told)


_TOPICS = (
    Topic(
        key="ronde-declaring",
        title=N_("Declaring and resolving a round"),
        words=N_("round, turn, action, declare, declaration, sealed, resolve, move"),
        book=(
            N_("In a round, a character does a single thing: a move, an attack, or the use of an item or ability."),
            N_("All dice are the GMs' business, and a GM closes the round when all have acted."),
        ),
        rulings=(
            N_(
                "Your command states what you mean to do, and rolls nothing. Until the round is resolved, you can "
                "change it by declaring again."
            ),
            N_(
                "The last declaration calls the GM. Before that, `/round next` lists who is missing, and `force:True` "
                "makes them pass."
            ),
            N_(
                "Moves and items come first. Then people attack, from lightest to heaviest, or in the order they "
                "joined at equal weight. Ships come last."
            ),
            N_(
                "All their attacks are rolled before any damage, so being felled by someone you were not attacking "
                "does not stop your shot."
            ),
        ),
        settings=(SECRECY, ENDING_ROUNDS),
    ),
    Topic(
        key="ronde-attack",
        title=N_("The attack roll and its results"),
        words=N_(
            "attack, d10, damage, graze, miss, exceptional success, critical failure, fumble, mishap, bonus, bare "
            "hands, prone"
        ),
        book=(
            statements.rolls,
            statements.results,
            statements.special_attacks,
            N_("A mishap is a critical failure: you lose your grip, fall, or meet some other trouble."),
        ),
        rulings=(
            N_(
                "A `bonus` or a condition shifts the attack roll, and the shifted total counts. It never goes past "
                "the ends of the table, nor onto a mishap: only the roll itself can be one."
            ),
            statements.guards,
            N_("The first result that holds applies. With none, it is a miss."),
            statements.marked(
                EXCEPTIONAL_HIT,
                N_("`exceptional` is {exceptional_percent}%. At 100%, the GM is asked to narrate {results}."),
                N_("`exceptional` is {exceptional_percent}%, and no result is an exceptional success."),
            ),
            N_(
                "Fractions of damage are dropped at the very end. With no weapon, bare hands deal {unarmed_damage} "
                "melee damage."
            ),
            _trouble,
        ),
        settings=(settings.EXCEPTIONAL,),
        headings=statements.ATTACK_HEADINGS,
    ),
    Topic(
        key="ronde-priority",
        title=N_("Weight, priority and disarming"),
        words=N_("weight, lighter, priority, initiative, tie, duel, disarm"),
        book=(
            N_("When two characters hit each other, the lighter one prevails."),
            N_(
                "In the book's example, the lighter shoots the weapon out of the other's hand, and the other's attack "
                "comes to nothing."
            ),
        ),
        rulings=(
            N_(
                "A graze counts as hitting, even if armour then stops it. At the same weight, neither attack is "
                "cancelled."
            ),
            N_("The book leaves open whether a plain wound also cancels the heavier's attack, so `lighter` decides."),
            N_(
                "To disarm, attack with `intent:disarm`. On any result that hits, the target's weapon falls. It does "
                "no harm, and armour is no help against it."
            ),
        ),
        settings=(settings.LIGHTER,),
    ),
    Topic(
        key="ronde-armour",
        title=N_("Armour and its wear"),
        words=N_("armour, armor, protection, quality, wear, d100, maker"),
        book=(
            N_(
                "Armour that suits the type of weapon gets a d100 to stop a hit. Who made it often tells its "
                "quality. New armour is at 100%, and wears by a share of the damage."
            ),
            _qualities,
        ),
        rulings=(
            N_(
                "Rolling that figure or less blocks the whole hit. Of several pieces, the best that covers the type "
                "and is not worn out rolls alone. If the shield took everything, none rolls."
            ),
            N_(
                "Worn armour protects as well as new, up to and including the hit that takes it to 0%. Wear is not "
                "rounded. The maker is only a note on the sheet."
            ),
            N_(
                "`armour-wear` says which hits wear it. For exceptional armour the book's rate and its example "
                "disagree, so `exceptional-wear` decides."
            ),
        ),
        settings=(settings.ARMOUR_WEAR, settings.EXCEPTIONAL_WEAR),
        headings=("armour",),
    ),
    Topic(
        key="ronde-shield",
        title=N_("Shield points"),
        words=N_("shield, energy shield, absorb, recharge"),
        book=(N_("An energy shield loses as much as it absorbs."),),
        rulings=(
            N_(
                "The sheet gives it a number of points. They soak up attacks of every type, with no roll, and what is "
                "left over meets the armour."
            ),
            N_("Spent points stay spent, even between fights, until a `/repair` or a `/shield` change."),
        ),
    ),
    Topic(
        key="ronde-wounds",
        title=N_("HP, wounds and care"),
        words=N_("HP, hit points, wound, healing, care, medical centre, clinic, rest, infection"),
        book=(
            N_("A character has {figures_hp} HP, and may gain more, briefly or for ever."),
            N_(
                "Wounds up to {wounds_light}% mend in {wounds_hours} h, though care is wiser. Worse ones call for a "
                "medical centre, and at {wounds_grave}% of normal HP or under, only a well-equipped one saves you."
            ),
            N_("A GM may make neglect cost HP, some of them for good, or your life."),
        ),
        rulings=(
            N_(
                "A wound is **light** up to {wounds_light}% of normal HP lost. Past that it is **grave** with "
                "{wounds_grave}% or less remaining, and **serious** otherwise. Temporary HP are left out of this."
            ),
            N_(
                "The `care` given in `/heal` must be enough: rest for light, a medical centre for serious, a "
                "well-equipped one for grave. With no amount, all HP return."
            ),
            N_(
                "Requests, the desk and the summary name the care that a wound needs. A GM's `/heal` that names "
                "none stands for that care. Approve all leaves serious and grave wounds alone."
            ),
            N_("Nothing mends during a fight. The hours run from its end, or from any later damage."),
            statements.refill,
            N_("The GM's desk shows the untreated, and since when. Only a GM's click makes a grave wound fatal."),
        ),
        settings=(settings.SELF_HEAL,),
    ),
    Topic(
        key="ronde-death",
        title=N_("Falling to 0 HP, and death"),
        words=N_("death, dead, dying, killed, 0 HP"),
        book=(
            N_(
                "There is no coming back from death: it is written on the sheet, and its player starts a new character."
            ),
            N_("To prevent pointless killings, it takes a GM's approval."),
        ),
        rulings=(
            N_(
                "HP go no lower than 0. There a character can no longer act, and the GM is shown the blow and its "
                "rolls. The others play on, and no death is announced yet."
            ),
            N_(
                "If the GM approves, that sheet enters no more fights, short of a GM's `/undo`. If they refuse, the "
                "character lives with 1 HP and sits out the rest of this one."
            ),
        ),
        settings=(NPC_DEATHS,),
    ),
    Topic(
        key="ronde-sheet",
        title=N_("A character's sheet"),
        words=N_("stats, figures, counters, character"),
        rulings=(
            N_(
                "Make a character with **Join** or `/sheet person`. It needs a weight, and may have a shield "
                "or its own HP."
            ),
            statements.sheets(Person, BOOK),
            statements.about("gear"),
            statements.about("check"),
        ),
        headings=(*statements.SHEET_HEADINGS, *statements.GEAR_HEADINGS),
    ),
)
CHAPTER = Chapter("ronde", "Ronde", "ronde", _TOPICS)


REMARKS = {
    "adjustments": (N_("In Ronde, `/damage` ignores armour."),),
    "leaving": (N_("In Ronde, a station cannot flee."),),
    "modifiers": (
        N_(
            "In Ronde, `attack` raises the unit's attack roll, `ac` counts against attacks on it, and `damage` "
            "is added to the weapon's before a result scales it. `mba` does nothing, and dogfights ignore "
            "conditions."
        ),
    ),
    "orders": (
        N_(
            "An NPC ship with no orders first launches its craft. In an attack, cannons and bombers go for the "
            "hull, and fighters for enemy craft, or else cannons."
        ),
    ),
}
