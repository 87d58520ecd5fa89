"""Our own rules. A campaign that uses none plays by the books alone."""

from bot.core.messages.settings import DUELS, NPC_AIM, NPC_TURNS
from bot.text.topic import Topic
from bot.text.translator import N_

TOPICS = (
    Topic(
        key="modifiers",
        title=N_("Modifications and modifiers"),
        words=N_("modification, mod, modifier, resistance, weakness, immunity"),
        rulings=(
            N_(
                "A modification and a condition take the same modifiers, and their figures add up. With `only`, those "
                "of an attack count with one weapon, or one type of damage."
            ),
            N_(
                "`resist` halves a type of damage, `weak` doubles it, and the two cancel. `immune` ignores it. All "
                "come before any other protection."
            ),
            N_(
                "`stops` forbids moving, attacking or everything. A unit that can do nothing is not waited for, and "
                "can still speak or surrender."
            ),
            N_(
                "`hurts` and `heals` apply at the end of each of the unit's turns, skipped ones too, unless it is down."
            ),
        ),
    ),
    Topic(
        key="conditions",
        title=N_("Conditions and their length"),
        words=N_("condition, duration, effect, status, stunned, immobilised, jammed, lasting, injury"),
        rulings=(
            N_(
                "A condition of N `rounds` gives its bearer N turns under it, and everyone else N turns against it. "
                "With no length, it stays until removed or the fight ends. The same name again renews it."
            ),
            N_(
                "`/condition define` gives a name its meaning for the whole campaign, and options typed with "
                "`/condition add` win over it. Any other name is only a label."
            ),
            N_(
                "A new campaign starts with stunned (no action), immobilised (no move) and jammed (no attack). Typed "
                "with a modifier, each means that modifier alone."
            ),
            N_("A `lasting` condition, or one put on between fights, stays on the sheet until a GM removes it."),
        ),
    ),
    Topic(
        key="abilities",
        title=N_("Abilities and triggers"),
        words=N_("ability, trigger, cooldown, uses, boss, volley, first aid"),
        rulings=(
            N_(
                "`/action use` spends a standard action, unless the ability costs a move or is free. A free one works "
                "once a round. With no target, it is for its user."
            ),
            N_(
                "One with `damage` is an attack: one roll to hit and one for damage, read against each target. Its "
                "condition, like a weapon's, goes on each target that loses HP."
            ),
            N_(
                "After use, it waits `cooldown` whole rounds. With `per-fight`, its uses come back when a fight begins."
            ),
            N_(
                "With `when`, it fires by itself, for free and once a round at most. It acts on its bearer or, if it "
                "deals damage when hit, on the attacker. It never sets off another."
            ),
            N_(
                "With `when:attacked` it is a reaction, and fires before the dice. Its condition lasts for that "
                "attack, unless it has `rounds`."
            ),
            N_(
                "An NPC uses the first `auto` ability that is ready and has a fit target, before its weapon. It heals "
                "those at half their HP or less. Players learn of it when it is used."
            ),
            N_(
                "A healing item works between fights, on your own side. If it never runs out, or the wound is bad, a "
                "GM must approve."
            ),
        ),
    ),
    Topic(
        key="leaving",
        title=N_("Fleeing and surrendering"),
        words=N_("flee, retreat, run away, surrender, give up"),
        rulings=(
            N_(
                "`/action flee` takes a whole turn, and the unit is out of the fight. It cannot be done while prone, "
                "grappled or unable to move."
            ),
            N_("`/action surrender` works at any time and at once, unless the unit is dying."),
        ),
    ),
    Topic(
        key="duels",
        title=N_("Duels between players"),
        words=N_("duel, challenge, PvP, accept, decline, truce"),
        rulings=(
            N_(
                "Where no fight runs, `/attack` on another player's character is a challenge. If they accept within "
                "three days, that attack is your first move."
            ),
            N_(
                "Rounds move by themselves, and nobody adds a bonus. A move is due by the campaign's deadline, or "
                "else in three days. Missing two in a row is a surrender."
            ),
            N_(
                "It ends when one side is left, or when all agree with `/init end`. A GM is called only for a death. "
                "Another player can **Join** a side if the other lets them in."
            ),
            N_("Wounds last. A duel earns nothing, and heals only the harm that it has done."),
            N_(
                "Whoever declines cannot be challenged by that player for a week; three days if it lapses, and one "
                "if it is withdrawn. Where duels are open, one player attacks another unasked once a week."
            ),
        ),
        settings=(DUELS,),
    ),
    Topic(
        key="pace",
        title=N_("A round a day"),
        words=N_("pace, brisk, automatic NPCs, spread, missing player, won"),
        rulings=(
            N_(
                "`/campaign pace` sets several settings at once. On the brisk pace a round needs one post from each "
                "player, and nothing from the GM but deaths."
            ),
            N_(
                "Automatic NPCs play their orders as soon as they are due. A GM's `/undo` takes back their moves "
                "alone, and they then wait for the GM."
            ),
            N_(
                "Any action can be posted ahead, and several make one turn as far as it can pay for them. One that it "
                "cannot also pay for replaces the earlier one of the same cost."
            ),
            N_(
                "After two moves missed in a row, the GM is offered to mark the player away, play the unit as an NPC, "
                "or remove it."
            ),
            N_("Once only one side stands in the players' sight, no player is pinged and no deadline runs."),
        ),
        settings=(NPC_TURNS, NPC_AIM),
    ),
    Topic(
        key="zones",
        title=N_("Zones, range and cover"),
        words=N_("zone, map, range, distance, cover, area, hazard, surprise, scene"),
        rulings=(
            N_(
                "With no zones, a place is only a word. With them, the party starts in the first and others in the "
                "last, unless a GM places them."
            ),
            N_("A move goes to a neighbouring zone, and an item that moves goes up to two."),
            N_(
                "Melee and help to another take the same zone. A throw reaches the "
                "next one, and all else reaches anywhere, unless it has a `range`."
            ),
            N_(
                "Where actions are declared, range is checked after the round's moves. Out of range, the action is "
                "lost with no roll."
            ),
            N_("Cover adds to AC against attacks from another zone. A zone's condition holds for whoever is in it."),
            N_("A zone's condition always means what `/condition list` shows, and cannot be forgotten while in use."),
            N_("An `area` weapon or ability reaches everyone in the target's zone but its user, friend or foe."),
            N_("On orders, a unit with no target in range moves towards one, and attacks if it then can."),
            N_("A side that is `surprised` when the fight begins does nothing in round 1."),
        ),
    ),
)
