"""The topics that hold in every game, and that no rulebook covers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from bot.core.messages.presenter import GamePresenter
from bot.core.messages.settings import (
    CHAT,
    DEADLINE,
    ENEMY_STATS,
    NPC_DEATHS,
    ON_DEADLINE,
    REMIND_AFTER,
    SHEETS,
    VOICES,
)
from bot.features.rulebook import house_rules
from bot.text.markup import escape
from bot.text.topic import Chapter, Statement, Topic
from bot.text.translator import N_, Translator
from rules.turns.declared import DeclaredRounds
from rules.turns.initiative import Initiative

_TOPICS = (
    Topic(
        key="fights",
        title=N_("Joining and ending a fight"),
        words=N_("fight, encounter, join, begin, end, sheet, NPC, template, side"),
        rulings=(
            N_(
                "A GM can begin with a single unit. Until then players join freely, and afterwards with a GM's "
                "approval."
            ),
            N_("A fight lasts until a GM ends it, even with one side left."),
            N_(
                "A player's sheet is in one fight at a time, and leaves it with its wounds, wear, spent ammunition "
                "and losses."
            ),
            N_("A unit that flees, surrenders or is spared frees its sheet at once."),
            N_(
                "An NPC's sheet is a template, and each fight gets fresh copies. Marked `unique`, it lasts like a "
                "player's."
            ),
        ),
    ),
    Topic(
        key="gear",
        title=N_("Weapons, items and damage types"),
        words=N_("weapon, ammunition, ammo, item, injection, jet pack, damage type, gear"),
        rulings=(
            N_(
                "If you name no weapon, you use the last one you attacked with, or else the newest on your sheet. "
                "One marked `thrown` gives way to any other. A disarm takes that weapon, and a second disarm the "
                "next."
            ),
            N_(
                "A weapon with ammunition spends one per attack, hit or miss. `/repair` reloads it, and restocks items."
            ),
            N_(
                "An item can heal, give temporary HP or move its user. With no number of uses, it is an ability that "
                "never runs out."
            ),
            N_(
                "Any word can be a damage type, and case and accents do not matter. Energy, ballistic, melee and "
                "explosive are understood in all three languages."
            ),
        ),
    ),
    Topic(
        key="adjustments",
        title=N_("Direct damage and temporary HP"),
        words=N_("direct damage, heal, repair, temporary HP, permanent, maximum HP"),
        rulings=(
            N_(
                "`/damage`, `/heal` and `/repair` work in a fight or between two. In a list, a target that cannot "
                "take them is named and left out."
            ),
            N_("`/damage` cannot miss."),
            N_("With `permanent:True`, `/damage` and `/heal` move the maximum HP along with the current HP."),
            N_(
                "Temporary HP add up, take damage before the others, and vanish when the fight ends. Given between "
                "fights, they last through the next one."
            ),
        ),
    ),
    Topic(
        key="approvals",
        title=N_("What a GM must approve"),
        words=N_("approval, approve, refuse, request, desk, GM"),
        rulings=(
            N_(
                "Each death of a player's character is decided on its own by a GM. No setting, timer or approve-all "
                "button does it for them."
            ),
            N_(
                "While one is undecided, the fight goes on but cannot be ended. Ending it approves the deaths of "
                "NPCs. Requests about a player's sheet stay on the desk."
            ),
            N_(
                "A player's `/damage`, `/heal` or `/repair` becomes a request. So does joining "
                "late, and editing or deleting a sheet that has fought, has been hurt or waits to join. All wait on "
                "`/gm desk`."
            ),
            N_("Between fights, first aid from a sheet that has never fought is a request too."),
            N_("A player's changes to one sheet gather in one request. An approved sheet counts as having fought."),
            N_("An approval does what the GM was shown. If that has changed since, they are shown it again."),
        ),
        settings=(NPC_DEATHS, SHEETS),
    ),
    Topic(
        key="secrets",
        title=N_("Secrets and hidden units"),
        words=N_("secret, hidden, reveal, ambush, health band, enemy"),
        rulings=(
            N_(
                "You see all of your own side's numbers. Unless `enemy-stats` shows more, other sides have only a "
                "health band, their conditions and the totals of their rolls."
            ),
            N_(
                "When players are on different sides, public messages keep everyone's numbers back, and `/status` "
                "shows you yours. Only GMs read NPCs' sheets."
            ),
            N_(
                "Players see no trace of a hidden NPC. It cannot be attacked, nobody waits for it, and it acts when "
                "the GM says."
            ),
            N_("It comes to light when its attack is rolled, or with `/init reveal`."),
        ),
        settings=(ENEMY_STATS,),
    ),
    Topic(
        key="dice",
        title=N_("Dice notation"),
        words=N_("dice, notation, roll, advantage, explode, reroll, keep"),
        rulings=(
            N_(
                "The same notation works in `/roll`, in amounts, on gear and in `[[…]]`: `2d6+3`, `(1d8+8)*4`, `d%`. "
                "A total drops any fraction."
            ),
            N_(
                "After dice: `kh3` or `kl1` keeps, `d1` drops the lowest, `ro<3` rerolls once, `rr1` rerolls until it "
                "stops, `!` explodes, `mi2` and `ma5` bound each die, and `t7` counts successes."
            ),
            N_(
                "`adv` or `dis` rolls a single die twice. `[fire]` labels a part, and words at the end are the "
                "reason. In `/roll`, `3#d20` rolls three times."
            ),
        ),
    ),
    Topic(
        key="posts",
        title=N_("Posts in character"),
        words=N_("post, prose, say, narration, portrait, inline dice, edit, story"),
        rulings=(
            N_("`/say`, and any move with a post, goes out under your character's name and portrait."),
            N_(
                "Dice in `[[…]]` are rolled when the channel gets the post, so not before a plan is played or a "
                "sealed declaration resolves. A real roll is repeated on the card under the post."
            ),
            N_(
                "A post's menu lets its author or a GM edit or delete its words. "
                "Its rolls and its outcome never change."
            ),
        ),
        settings=(VOICES, CHAT),
    ),
    Topic(
        key="orders",
        title=N_("Orders, and how NPCs play"),
        words=N_("orders, standing orders, queue, post ahead, NPC orders, weakest"),
        rulings=(
            N_(
                "`/orders set` holds a whole turn or declaration, in private. It is played once, as soon as the unit "
                "is due. The `when` option can make it a standing order instead, kept for whenever you are late or "
                "away."
            ),
            N_(
                "A named target is attacked until it is disabled or gone; one that was already disabled is still "
                "attacked. After that the fallback "
                "applies, and the channel is told. The weakest enemy is judged on what you may know: health "
                "bands, where HP are secret."
            ),
            N_(
                "A unit told to attack first recovers a dropped weapon, changes one that is empty or broken, and "
                "passes if it can do nothing."
            ),
            N_(
                "A move posted ahead lapses if its unit goes down or leaves, or the fight ends. Prose that was "
                "not used is handed back, at once or in `/catchup`."
            ),
            N_("Under `/gm run`, an NPC with no orders attacks whoever hurt it last, or else the weakest enemy."),
        ),
    ),
    Topic(
        key="deadlines",
        title=N_("Reminders, deadlines and absence"),
        words=N_("reminder, deadline, timer, late, away, pause, holiday, automatic play"),
        rulings=(
            N_("Each wait brings one reminder, which `/reminders` turns off for you."),
            N_(
                "A deadline applies to moves. The NPCs' time starts once no player is awaited. A deadline never "
                "decides a death or a request, nor closes a round that is the GM's to close."
            ),
            N_(
                "While you are `/away`, your units follow their standing orders at once, or pass. An absent GM's NPCs "
                "play at once only if given orders."
            ),
            N_(
                "Automatic moves stop two rounds after the last thing that a person did, and resume when someone plays."
            ),
            N_("A move that a player posted ahead counts as playing, in the round in which it is made."),
            N_(
                "Time that the bot spends offline does not count towards a reminder or a deadline. `/campaign pause` "
                "suspends reminders and deadlines, and resuming starts them afresh."
            ),
        ),
        settings=(REMIND_AFTER, DEADLINE, ON_DEADLINE),
    ),
    Topic(
        key="undo",
        title=N_("Taking a step back"),
        words=N_("undo, mistake, take back, step"),
        rulings=(
            N_(
                "A step is one command or click with everything it set off, such as a whole run of NPCs. `/undo` "
                "takes back the latest made from this channel, and goes further each time, across the start and "
                "end of fights. It asks before it deletes a sheet."
            ),
            N_("A player can undo only their own latest step, and not if it rolled dice or revealed anything."),
            N_(
                "A GM can undo anything, even a death or the end of the fight, unless a sheet or setting involved has "
                "since changed elsewhere."
            ),
            N_("Undone steps stay in the log with their dice. Playing again rolls new ones."),
        ),
    ),
)


def _by_initiative(game: GamePresenter) -> bool:
    return isinstance(game.rules.turns, Initiative)


def _declared(game: GamePresenter) -> bool:
    return isinstance(game.rules.turns, DeclaredRounds)


def _refills_hp(game: GamePresenter) -> bool:
    return bool(game.rules.game_file and game.rules.game_file.refills_hp)


# What a topic adds for the `{games}` that pass a test, which may be a campaign's own.
_REMARKS: Mapping[Callable[[GamePresenter], bool], Mapping[str, tuple[str, ...]]] = {
    _by_initiative: {
        "conditions": (
            N_(
                "In {games}, this round is the first of the N for each unit that still has a standard action in it. "
                "The others count from the next round, and the condition ends once they have all had their turns."
            ),
            N_(
                "A side plays in any order, so a condition can be over for one teammate and still count for another. "
                "The tracker names them."
            ),
        ),
        "abilities": (N_("In {games}, `extra` gives one more action, once a round."),),
        "modifiers": (N_("In {games}, `actions` gives more standard actions each turn."),),
        "secrets": (N_("In {games}, a unit that comes to light takes turns from the next round."),),
    },
    _declared: {
        "conditions": (N_("In {games}, the current round counts unless its attacks were already rolled."),),
        "abilities": (
            N_(
                "In {games}, a free ability is declared beside the round's one thing, and `/orders clear` takes it "
                "back. Conditions that take no roll come before the attacks, and triggers after them."
            ),
        ),
        "pace": (N_("In {games}, automatic NPCs declare once the last player has."),),
        "leaving": (N_("In {games}, a unit that flees leaves after that round's attacks, if it still stands."),),
    },
    _refills_hp: {"fights": (N_("In {games}, HP come back when a fight ends."),)},
}


def remarks(t: Translator, topic: Topic, played: Sequence[GamePresenter]) -> list[str]:
    """Return what a shared topic says of only some of these games."""
    return [
        t(remark, games=t.listed(names))
        for applies, by_topic in _REMARKS.items()
        for remark in by_topic.get(topic.key, ())
        if (names := sorted(escape(game.title) for game in played if applies(game)))
    ]


def chapters(games: Iterable[GamePresenter]) -> list[Chapter]:
    """Return the shared chapters, with what each game adds to a topic."""
    declared = [each for game in games for each in game.declared("REMARKS")]

    def rulings(topic: Topic) -> tuple[Statement, ...]:
        return tuple(dict.fromkeys(sum((each.get(topic.key, ()) for each in declared), topic.rulings)))

    def added_to(topics: Iterable[Topic]) -> tuple[Topic, ...]:
        return tuple(replace(topic, rulings=rulings(topic)) for topic in topics)

    return [
        Chapter("shared", N_("Every game"), None, added_to(_TOPICS)),
        Chapter("house", N_("House rules"), None, added_to(house_rules.TOPICS)),
    ]
