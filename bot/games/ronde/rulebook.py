"""How people fight in Ronde."""

from bot.core.messages.settings import NPC_DEATHS
from bot.core.messages.turns.declared import ENDING_ROUNDS, SECRECY
from bot.games.ronde import settings
from bot.text.topic import Chapter, Topic
from bot.text.translator import N_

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
                "All their d10s are rolled before any damage, so being felled by someone you were not attacking does "
                "not stop your shot."
            ),
        ),
        settings=(SECRECY, ENDING_ROUNDS),
    ),
    Topic(
        key="ronde-attack",
        title=N_("The d10 and its results"),
        words=N_(
            "attack, d10, damage, graze, miss, exceptional success, critical failure, fumble, mishap, bonus, bare "
            "hands, prone"
        ),
        book=(
            N_(
                "An attack is one d10. **10**: an exceptional success, better than hoped. **9**: a hit, for the "
                "weapon's damage. **6–8**: a graze, for half. **2–5**: a miss."
            ),
            N_("**1** is a critical failure: on top of missing, you lose your grip, fall, or meet some other trouble."),
        ),
        rulings=(
            N_(
                "A `bonus`, a condition or cover shifts the die, and the shifted number counts. It never goes above "
                "10, nor down to a critical failure: only a natural 1 can be one."
            ),
            N_(
                "`exceptional` sets what a 10 deals. Fractions of damage are dropped at the very end. With no weapon, "
                "bare hands deal 5 melee damage."
            ),
            N_(
                "A d6 picks the trouble. On 1–2 your weapon falls, and picking it up takes a round. On 3–4 you are "
                "prone until you move, which changes no roll. On 5–6, or with nothing to drop, the GM is asked to "
                "invent something, and play goes on."
            ),
        ),
        settings=(settings.EXCEPTIONAL,),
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
                "To disarm, attack with `intent:disarm`. On 6 or more the target's weapon falls. It does no harm, and "
                "armour is no help against it."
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
                "Armour that suits the type of weapon gets a d100 to stop a hit: 30% if poor, 40% if average, 60% if "
                "good, 80% if exceptional. Who made it often tells its quality."
            ),
            N_(
                "New armour is at 100%. Each point of damage takes 2 off if poor, 1.5 if average, 1 if good, 0.5 if "
                "exceptional."
            ),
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
            N_("A character has 100 HP, and may gain more, briefly or for ever."),
            N_(
                "Wounds up to 30% mend in a day, though care is wiser. Worse ones call for a medical centre, and at "
                "40% of normal HP or under, only a well-equipped one saves you."
            ),
            N_("A GM may make neglect cost HP, some of them for good, or your life."),
        ),
        rulings=(
            N_(
                "A wound is **light** up to 30% of normal HP lost, **grave** with 40% or less remaining, and "
                "**serious** otherwise. Temporary HP are left out of this."
            ),
            N_(
                "The `care` given in `/heal` must be enough: rest for light, a medical centre for serious, a "
                "well-equipped one for grave. With no amount, all HP return."
            ),
            N_(
                "Requests, the desk and the summary name the care that a wound needs. A GM's `/heal` that names "
                "none stands for that care. Approve all leaves serious and grave wounds alone."
            ),
            N_("Nothing mends during a fight. The day runs from its end, or from any later damage."),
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
)
CHAPTER = Chapter("ronde", "Ronde", "ronde", _TOPICS)


REMARKS = {
    "adjustments": (N_("In Ronde, `/damage` ignores armour."),),
    "conditions": (N_("In Ronde the current round counts unless its d10s were already rolled."),),
    "abilities": (
        N_(
            "In Ronde a free ability is declared beside the round's one thing, and `/orders clear` takes it back. "
            "Conditions that take no roll come before the attacks, and triggers after them."
        ),
    ),
    "pace": (N_("In Ronde, automatic NPCs declare once the last player has."),),
    "leaving": (
        N_("In Ronde a unit that flees leaves after that round's attacks, if it still stands. A station cannot flee."),
    ),
    "modifiers": (
        N_(
            "In Ronde, `attack` raises the unit's d10, `ac` lowers any d10 against it, and `damage` is added "
            "before a graze or a 10 scales it. `mba` does nothing, and dogfights ignore conditions."
        ),
    ),
    "orders": (
        N_(
            "An NPC ship with no orders first launches its craft. In an attack, cannons and bombers go for the "
            "hull, and fighters for enemy craft, or else cannons."
        ),
    ),
}
