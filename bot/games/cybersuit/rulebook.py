"""How Cybersuit is played."""

from bot.core.messages.settings import NPC_DEATHS
from bot.core.messages.turns.initiative import NEW_ROUNDS, ORDER_OF_TURNS
from bot.games.cybersuit import settings
from bot.text.topic import Chapter, Topic
from bot.text.translator import N_

_TOPICS = (
    Topic(
        key="cybersuit-attack",
        title=N_("Attack rolls and AC"),
        words=N_("attack, AC, armour class, critical hit, natural 20, to hit, bonus"),
        book=(
            N_("To hit, add the suit's level and Scanner to a d20, and compare the total with the target's AC."),
            N_("A suit's AC is its Mobility plus 5, and modifications can raise it."),
            N_("Whatever the total, a 1 on the die misses and a 20 hits. That 20 may be critical."),
        ),
        rulings=(
            N_(
                "The roll also gains from modifications, conditions and the `bonus` option. A sheet that gives no "
                "level or Scanner has 1 in each."
            ),
            N_("The book reads both ways on a total that exactly matches the AC, so `ac-tie` decides."),
            N_("It never says what a critical hit does, so `critical` decides."),
        ),
        settings=(settings.AC_TIE, settings.CRITICAL),
    ),
    Topic(
        key="cybersuit-damage",
        title=N_("Damage and MBA"),
        words=N_("damage, MBA, Power, multiplier, modification, energy rifle"),
        book=(
            N_(
                "Roll the weapon's dice, add Power, then multiply by the MBA (base attack multiplier). With Power 5 "
                "and MBA 4, a roll of 3 deals 32."
            ),
            N_("Each weapon has its own MBA, which modifications and circumstances can improve."),
        ),
        rulings=(
            N_(
                "What modifications, conditions and the `mba` option give is summed with the weapon's MBA before "
                "multiplying."
            ),
            N_("Fractions are dropped at the very end."),
            N_("A suit is created holding the energy rifle of the book's example: 1d8 of energy damage, at MBA 4."),
        ),
        settings=(settings.CRITICAL,),
    ),
    Topic(
        key="cybersuit-hp",
        title=N_("HP, self-destruction and ejection"),
        words=N_("HP, hit points, Defense, disabled, self-destruct, eject, pilot, death, dying"),
        book=(
            N_("Each point of Defense gives 25 HP."),
            N_(
                "With no HP left a suit is immobile, and keeps only its hatch, radio and ejection capsule. "
                "Self-destruction starts at −50."
            ),
        ),
        rulings=(
            N_(
                "HP keep falling past 0. From 0 down the suit is disabled: it gets no turn and remains a target. "
                "Brought back above 0, it fights again."
            ),
            N_(
                "At −50 or lower a GM decides, seeing whether the pilot is inside. If they approve, the suit is "
                "destroyed with anyone aboard. If they refuse, it stays disabled, on −49 HP."
            ),
            N_(
                "Until that decision the pilot, who is pinged, can speak or `/action eject` at any moment. An empty "
                "suit never plays again in this fight."
            ),
            N_("A pilot who got out lives, and can still speak."),
        ),
        settings=(NPC_DEATHS,),
    ),
    Topic(
        key="cybersuit-shield",
        title=N_("Shield charges"),
        words=N_("shield, energy shield, charge, recharge"),
        book=(
            N_(
                "The energy shield is counted in charges. Each energy attack that lands uses one up, and its damage "
                "is halved."
            ),
            N_("After a round without damage, a suit gets a charge back as its next turn begins."),
        ),
        rulings=(
            N_(
                "You do not choose: any damage of the energy type takes a charge, even from `/damage`, and no other "
                "type does."
            ),
            N_("A suit has one charge unless its sheet says otherwise, and enters every fight fully charged."),
            N_(
                "Recharging starts in round 2, gives one charge a round at most, and stops at the sheet's number. A "
                "disabled suit does not recharge. `/shield` tells when the next is due."
            ),
        ),
    ),
    Topic(
        key="cybersuit-initiative",
        title=N_("Initiative and turn order"),
        words=N_("initiative, round, turn order, Dexterity, block turns, latecomer"),
        book=(
            N_(
                "A fight opens with a Dexterity roll for everyone. Turns run from the best result to the worst, then "
                "the next round begins."
            ),
            N_("Roughly 20 seconds pass in the story each round."),
        ),
        rulings=(
            N_(
                "The die is a d20, rolled by the bot for all. Mobility stands in for a missing Dexterity. A tie goes "
                "to the better Dexterity, and failing that to a fresh d20."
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
            N_("Your turn holds a standard action and a move. You may trade the standard action for a second move."),
            N_(
                "Shooting, striking, a manoeuvre, a throw and working on the scenery are standard actions. Free "
                "actions, such as talking, are unlimited."
            ),
        ),
        rulings=(
            N_(
                "The bot keeps count, and closes your turn once both are spent. To stop sooner, use `/turn end`, or "
                "`end:True` on your attack."
            ),
            N_("Hacking and using an item are standard actions too. Getting up or picking up a weapon takes a move."),
            N_(
                "`/action task` notes what you do to the scenery, and on request rolls a d20 plus an attribute for "
                "the GM to read. The GM gets a note on the desk."
            ),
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
            N_("Both suits roll a d20 plus their attack bonus, and the attacker needs the higher total."),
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
                "`/action throw` takes several targets. A single attack roll is compared with each AC, and all who "
                "are hit share a single damage roll."
            ),
            N_(
                "Scenery deals 1d6 plus Power, at MBA 1. A weapon made to be thrown uses its own dice and MBA: "
                "one marked `thrown`, or else, unless marked otherwise, one that is explosive or counts its "
                "ammunition. Any other flies as scenery, at one target, and is dropped."
            ),
            N_(
                "For a blast, the GM gives `/damage` a `dodge` number. Every suit that can still fight rolls a d20 "
                "plus Mobility, and takes half on reaching that number."
            ),
            N_("Other reactions go through `/action react`, at any time: it posts your words and rolls nothing."),
        ),
    ),
    Topic(
        key="cybersuit-hacking",
        title=N_("Hacking a suit"),
        words=N_("hack, hacking, remote, Scanner"),
        book=(N_("An energy shield is worth +10 to resist a hack made from a distance."),),
        rulings=(
            N_(
                "`/action hack` costs a standard action. Each side adds its Scanner to a d20, and the hacker needs "
                "the higher total."
            ),
            N_(
                "The +10 needs a charge in the shield, and does not use it up. A hack counts as remote unless you "
                "give `remote:False`."
            ),
            N_("What a successful hack does is up to the GM, who gets a note on the desk. Play goes on meanwhile."),
        ),
    ),
)
CHAPTER = Chapter("cybersuit", "Cybersuit", "cybersuit", _TOPICS)


REMARKS = {
    "zones": (N_("In Cybersuit, manoeuvres and a hack by contact take the same zone."),),
    "adjustments": (N_("In Cybersuit, a shield counts against `/damage` only if its type is energy."),),
    "conditions": (
        N_(
            "In Cybersuit, this round is the first of the N for each unit that still has a standard action in it. The "
            "others count from the next round, and the condition ends once they have all had their turns."
        ),
        N_(
            "A side plays in any order, so a condition can be over for one teammate and still count for another. The "
            "tracker names them."
        ),
    ),
    "abilities": (
        N_(
            "In Cybersuit, `dodge` replaces the attack roll: a target that makes it takes half the damage, or avoids a"
            " condition that comes with none. `extra` gives one more action, once a round."
        ),
    ),
    "modifiers": (
        N_(
            "In Cybersuit, `critical` is the lowest d20 that makes a hit critical, and `actions` gives more standard "
            "actions each turn. Only a 20 hits by itself."
        ),
        N_(
            "In Cybersuit, `attack` goes on attack and manoeuvre rolls, `ac` on AC, `mba` on the MBA, and "
            "`damage` on the dice before they are multiplied."
        ),
    ),
    "secrets": (N_("In Cybersuit, a unit that comes to light takes turns from the next round."),),
}
