"""Events in words: the outcome first, then the player's prose, then the working."""

from collections.abc import Iterable, Mapping

from bot.core.messages import effects
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.sheets import counter_change
from bot.core.messages.telling import Role, Teller, Telling, cast_as, health, told_as, told_by
from bot.narration import changes, duels, gifts, orders, petitions, questions, zones
from bot.narration.events import (
    ConditionDefined,
    ConditionForgotten,
    Created,
    GameChanged,
    Narrated,
    Noted,
    Published,
    Said,
    SettingChanged,
    Started,
    Undone,
)
from bot.text import prose, terms
from bot.text.markup import clip, code, dotted, escape, quoted, small, timestamp
from bot.text.post import lines
from bot.text.translator import N_, Translator
from rules import event_types as ev
from rules.events import Facts
from rules.game.play import TriggersStopped
from rules.gear.modifiers import Definition
from rules.views import Report

ROLL_ROOM = 120
_ROLL_HINTS = {
    "sign": N_("The sign was read as plus or minus. For advantage or disadvantage, add `adv` or `dis`."),
    "comparison": N_("A comparison gives 1 if true and 0 if false. To count successes, write it like `5d10t7`."),
    "division": N_("The total drops any fraction."),
    "times": N_("`x` was read as a multiplication. To repeat a roll, write it like `3#d20+5`."),
    "words": N_("The words with the dice were taken as a note, and did not change the total."),
    "name": N_("Nothing was added for the words after the dice. To add one of your numbers, put `+` before its name."),
}
_RESTRICTIONS = {
    "all": N_("{unit} can do nothing: {condition}"),
    "move": N_("{unit} cannot move: {condition}"),
    "attack": N_("{unit} cannot attack: {condition}"),
}


def teller_of(game: GamePresenter, report: Report) -> Teller:
    teller = game.tellers.get(report.kind) or _BY_KIND.get(report.kind)
    if teller is None:
        raise LookupError(f"no TELLERS of {game.title} tell the event {report.kind!r}")
    return teller


def tell(
    t: Translator, game: GamePresenter, report: Report, actor: int | None, people: Mapping[int, str] | None = None
) -> list[str]:
    """Return the report's headline, then its lines of working, without its prose."""
    teller = teller_of(game, report)
    head, *working = teller.tell(Telling(t, report, report.read(teller.event), actor, people, game.choices))
    return [head, *filter(None, working)]


def words_of(report: Report) -> str:
    """Return the report's prose, with the results of its inline dice."""
    rolls = [(roll["typed"], roll["total"]) for roll in report.read(Published).rolls or ()]
    return prose.with_rolls(report.read(ev.Prose).say or "", rolls)


def _inline_roll(t: Translator, roll: Facts) -> str:
    if roll["total"] is None:
        return t("{dice} could not be rolled with the sheet as it is now. Use `/roll`.", dice=escape(roll["typed"]))
    hint = t(_ROLL_HINTS[roll["doubt"]]) if "doubt" in roll else ""
    return dotted(f"{clip(roll['dice'], ROLL_ROOM)} = **{roll['total']}**", hint)


def rolls_of(t: Translator, report: Report) -> list[str]:
    rolls, hidden = report.read(Published).rolls or (), prose.spoiled(report.read(ev.Prose).say or "")
    shown = (_inline_roll(t, roll) for roll in rolls)
    return [f"{prose.DIE} " + (f"||{roll}||" if any(hidden[n : n + 1]) else roll) for n, roll in enumerate(shown)]


def narrate(
    t: Translator,
    game: GamePresenter,
    reports: Iterable[Report],
    actor: int | None = None,
    people: Mapping[int, str] | None = None,
) -> list[str]:
    """Return one block of lines for each report."""
    blocks: list[str] = []
    for report in reports:
        (head, *working), reason = tell(t, game, report, actor, people), report.read(ev.Prose).reason
        words, published = prose.for_discord(words_of(report)), report.read(Published)
        quote = lines(quoted(words), quoted(escape(reason or "")))
        quote += "\n" * bool(quote)  # some readers carry a quote on to the next line
        marks = dotted(
            published.image and t("with a picture"), published.editor and (t("edited") if words else t("post deleted"))
        )
        gap = "\n" if blocks and teller_of(game, report).chapter else ""
        blocks.append(gap + lines(head, quote, map(small, filter(None, (marks, *rolls_of(t, report), *working)))))
    return blocks


def _health(r: Telling[ev.HealthChanged]) -> list[str]:
    return [f"{r.say('{unit}')} {health(r.t, r.facts.kind, r.facts.band, r.report.facts)}"]


def _joined(r: Telling[ev.Joined]) -> list[str]:
    return [dotted("📥 " + r.say(N_("{unit} joins the fight ({side})")), r.facts.to and r.say("📍 {to}"))]


def _moved(r: Telling[ev.Moved]) -> list[str]:
    if r.facts.within:
        return ["👣 " + r.say(N_("{unit} moves, and stays in the same zone: {to}"))]
    return ["👣 " + r.say(N_("{unit} moves: {to}") if r.facts.to else N_("{unit} moves"))]


def _if_rolled(dice: str | None) -> str:
    """Return the dice, or an empty string for a bare number, which would add nothing."""
    return dice if dice and not dice.isdecimal() else ""


def _regained(t: Translator, use: ev.Used | ev.Triggered) -> str:
    if dice := _if_rolled(use.dice):
        return dice if use.rolled is None else f"{dice} = {t('{amount} HP', amount=use.rolled)}"
    return t("{amount} HP", amount=f"+{use.dice}") if use.dice else ""


def _used(r: Telling[ev.Used]) -> list[str]:
    message = N_("{unit} uses {item} on {target}") if r.report.target else N_("{unit} uses {item}")
    return ["🧰 " + r.say(message), _regained(r.t, r.facts)]


def damaged(r: Telling[ev.Damaged], *guard: str) -> list[str]:
    """Return the headline and working of damage. `guard` is the game's own steps between roll and damage."""
    blow = r.facts
    head = r.say(N_("{unit} loses {damage} HP for good") if blow.permanent else N_("{unit} takes **{damage}** damage"))
    steps = [f"{blow.dice} = {blow.rolled}" if blow.dice != str(blow.rolled) else blow.dice]
    steps += filter(None, (effects.scaled(r.t, blow.scale, blow.scaled_by), *guard))
    working = " → ".join(steps) if steps != [str(blow.damage)] else ""
    return [
        dotted(f"💥 {head}", blow.condition and r.say("{condition}")),
        dotted(blow.type and r.say("{type}"), working),
    ]


def _implied_care(t: Translator, care: str) -> str:
    return t("with the care that the wound needs: {care}", care=terms.term(t, t.words.care, care))


def _hp_gain_teller(event: type[ev.Healed | ev.Boosted | ev.Toughened], known: str, unknown: str, icon: str) -> Teller:
    def told(r: Telling[ev.Healed | ev.Boosted | ev.Toughened]) -> list[str]:
        given = r.facts.given
        head = f"{icon} {r.say(unknown if given.amount is None else known)}"
        care = dotted(given.care and r.say("{care}"), given.implied and _implied_care(r.t, given.implied))
        return [dotted(head, given.condition and r.say("{condition}")), dotted(care, _if_rolled(given.dice))]

    return Teller(event, told)


def _repaired(r: Telling[ev.Repaired]) -> list[str]:
    levels = [level for level in (r.facts.was, r.facts.now) if level is not None]
    result = " → ".join(r.t.percent(level / 100) if r.facts.percent else r.t.number(level) for level in levels)
    return ["🔧 " + r.say(N_("Repairs on {unit}")), dotted(r.facts.item and r.say("{item}"), r.facts.dice, result)]


def _condition_added(r: Telling[ev.ConditionAdded]) -> list[str]:
    t, added = r.t, r.facts
    until = r.say(N_("until the end of round {until}")) if added.until else ""
    until = t.n("for {n} round", "for {n} rounds", added.rounds) if added.rounds else until
    lasting = added.lasting and t("it stays after the fight, until a GM removes it")
    return [
        "🌀 " + r.say(N_("{unit} is now: {condition}")),
        dotted(
            until, lasting, added.for_one_attack and t("for this attack"), effects.modifiers(t, added.modifiers or {})
        ),
    ]


def _defined(r: Telling[ConditionDefined]) -> list[str]:
    return ["📗 " + effects.defined(r.t, Definition.of(r.facts.condition, r.facts.modifiers))]


def died(r: Telling[ev.Died], message: str = N_("{unit} is dead")) -> list[str]:
    return [f"☠️ {r.say(message)}", r.say(N_("Approved by {actor}")) if r.facts.approved else ""]


def _spared(r: Telling[ev.Spared]) -> list[str]:
    message = (
        N_("{unit} survives, out of this fight") if r.facts.status == "out" else N_("{unit} holds together, disabled")
    )
    return [f"🕊️ {r.say(message)}", r.say(N_("Decided by {actor}"))]


def _left_out(r: Telling[ev.LeftOut]) -> list[str]:
    why = terms.fill(r.t, r.t.words.refusals[r.facts.code], r.facts.details)
    return ["▫️ " + r.say(N_("No change for {unit}")), why]


def _rolled(r: Telling[ev.Rolled]) -> list[str]:
    message = N_("{actor} rolls **{total}** in secret") if r.facts.secret else N_("{actor} rolls **{total}**")
    working = dotted(r.report.unit and escape(r.report.unit.name), r.facts.dice)
    return [f"🎲 {r.say(message)}", working, *(r.t(_ROLL_HINTS[doubt]) for doubt in r.facts.doubts or ())]


def _handed_over(r: Telling[ev.HandedOver]) -> list[str]:
    message = N_("{unit}'s {post} now answer to {player}") if r.facts.post else N_("{unit} is now played by {player}")
    return ["🤝 " + r.say(message, player=r.person(r.facts.player))]


def _mishap(r: Telling[ev.Mishap]) -> list[str]:
    told_by_its_player = N_("A mishap for {unit}: their next post can tell it")
    return ["🎭 " + r.say(told_by_its_player if r.facts.duel else N_("A mishap for {unit}: the GM will tell it"))]


def _spent(r: Telling[ev.Spent]) -> list[str]:
    return [small("🔋 " + r.say(N_("{unit} spends {amount} {term}, and has {left} left")))]


def _earned(r: Telling[ev.Earned]) -> list[str]:
    return [small("🔋 " + r.say(N_("{unit} earns {amount} {term}, and has {left}")))]


def _counted(r: Telling[ev.Counted]) -> list[str]:
    return [f"🪙 {r.say('{unit}')} · {counter_change(r.t, r.facts)}"]


def _backlash(r: Telling[ev.Backlash]) -> list[str]:
    working = r.facts.dice if r.facts.dice != str(r.facts.backlash) else ""
    return ["💢 " + r.say(N_("{unit} takes **{backlash}** in the attempt")), working or ""]


def _formula_broke(r: Telling[ev.FormulaBroke]) -> list[str]:
    why = terms.fill(r.t, r.t.words.refusals[r.facts.code], r.facts.details)
    return ["⚠️ " + r.say(N_("{unit}'s move could not be played")), why]


def _game_changed(r: Telling[GameChanged]) -> list[str]:
    t, change = r.t, r.facts
    if change.added:
        return ["📜 " + r.say(N_("{actor} adds the game **{system}**"))]
    head = "📜 " + r.say(N_("{actor} changes the rules of **{system}**"))
    rules = [code(terms.rule_key(t, r["rule"]) + (f" = {r['value']}" if "value" in r else "")) for r in change.rules]
    return [t.pair(head, terms.short_list(t, rules)) if rules else head]


def _setting(r: Telling[SettingChanged]) -> list[str]:
    setting = r.t.words.settings[r.facts.setting]
    head = r.say(N_("{actor} sets {setting} to **{value}**"), value=setting.shown(r.t, r.facts.value))
    head = dotted(head, r.facts.here and r.t("in this channel alone"))
    ends = r.t("Counted from now, that ends {date}", date=timestamp(r.facts.ends, "f")) if r.facts.ends else ""
    return [f"⚙️ {head}", setting.meaning(r.t, r.facts.value), ends]


def _undone(r: Telling[Undone]) -> list[str]:
    steps, actor = r.facts.steps, r.person(r.actor)
    return ["↩️ " + r.t.n("{actor} takes back {n} step", "{actor} takes back {n} steps", steps, actor=actor)]


TELLERS = (
    told_by(ev.Joined, _joined),
    told_as(ev.FarOff, "⚠️", N_("As things stand, {target} is too far for that, at distance {distance}")),
    told_as(ev.Placed, "📍", N_("{unit} is now at: {to}")),
    told_as(ev.Surprised, "❗", N_("One side is taken by surprise ({side}), and does nothing in round 1")),
    told_as(ev.Removed, "📤", N_("{unit} leaves the fight")),
    told_as(ev.Vanished, "🌫️", N_("{unit} is no longer in sight")),
    told_as(ev.SideSet, "🚩", N_("{unit} changes sides ({side})")),
    told_as(ev.RoundOpened, "🔔", N_("**Round {round}**"), chapter=True),
    told_as(ev.Ended, "🏁", N_("**The fight is over**")),
    told_by(ev.Moved, _moved),
    told_as(ev.StoodUp, "🧍", N_("{unit} gets back up")),
    told_as(ev.PickedUp, "🫴", N_("{unit} picks up a weapon: {weapon}")),
    told_by(ev.Used, _used),
    told_as(ev.Fled, "🏃", N_("{unit} flees")),
    told_as(ev.Surrendered, "🏳️", N_("{unit} surrenders")),
    told_by(ev.Bound, lambda r: ["⛓️ " + r.say(_RESTRICTIONS[r.facts.stops])]),
    told_by(ev.Thwarted, orders.thwarted),
    told_by(ConditionDefined, _defined),
    told_as(ConditionForgotten, "📕", N_("The campaign no longer defines {condition}")),
    told_as(ev.Passed, "⏭️", N_("{unit} passes")),
    told_by(ev.Damaged, damaged),
    _hp_gain_teller(ev.Toughened, N_("{unit} gains {amount} HP for good"), N_("{unit} gains HP for good"), "💪"),
    told_by(ev.Repaired, _repaired),
    told_as(ev.Succumbed, "🩸", N_("{unit}'s wounds went untreated")),
    told_by(ev.Spared, _spared),
    told_by(ev.MishapTold, petitions.note_told),
    told_as(Created, "📄", N_("New sheet: {unit}")),
    told_by(ev.Edited, lambda r: ["📝 " + r.say(N_("{unit}'s sheet is changed")), petitions.edit_text(r)]),
    told_as(ev.Deleted, "🗑️", N_("{unit}'s sheet is deleted")),
    told_by(ev.OrdersSet, orders.told),
    told_by(ev.OrdersDropped, orders.dropped),
    told_as(ev.Ignored, "💡", N_("{option} has no effect here, and was left out.")),
    told_by(ev.LeftOut, _left_out),
    told_as(ev.NeedsCare, "🩹", N_("{unit}: {wound}. Care needed: {care}")),
    told_by(ev.Wipes, petitions.wipes),
    told_as(ev.Renamed, "🏷️", N_("{name} is called {unit} from now on")),
    told_as(ev.OrdersCleared, "📋", N_("{unit}'s orders are cleared")),
    told_as(ev.WordsReturned, "✉️", N_("This post for {unit} was not used, so here it is again:")),
    told_as(
        ev.TargetGone,
        "⚠️",
        N_("What {unit} declared has lost its target. Declare again before the round resolves, or the action is lost"),
    ),
    told_by(ev.Rolled, _rolled),
    told_by(ev.Counted, _counted),
    *questions.TELLERS,
    *duels.TELLERS,
    told_by(ev.Given, gifts.told),
    told_by(ev.Received, gifts.told),
    *cast_as(Role.LEAD_IN, told_by(ev.Spent, _spent)),
    *cast_as(
        Role.RESULT,
        told_as(ev.Dropped, "🫳", N_("{unit} drops a weapon: {weapon}")),
        told_as(ev.EmptyHanded, "👐", N_("{unit} holds no weapon to lose")),
        told_by(ev.HealthChanged, _health),
        told_by(ev.Triggered, lambda r: ["⚡ " + r.say(N_("{unit}'s {item} takes effect")), _regained(r.t, r.facts)]),
        told_as(TriggersStopped, "⚠️", N_("Too many abilities fired at once. No more fire by themselves in this step.")),
        told_as(ev.Hastened, "⏩", N_("{unit} gets an extra action")),
        _hp_gain_teller(ev.Healed, N_("{unit} regains {amount} HP"), N_("{unit} regains HP"), "💚"),
        _hp_gain_teller(ev.Boosted, N_("{unit} gains {amount} temporary HP"), N_("{unit} gains temporary HP"), "💉"),
        told_by(ev.ConditionAdded, _condition_added),
        told_as(ev.Disabled, "⚠️", N_("{unit} is disabled")),
        told_as(ev.Beaten, "🏳️", N_("{unit} is beaten")),
        told_by(ev.Backlash, _backlash),
        told_by(ev.Earned, _earned),
        told_by(ev.FormulaBroke, _formula_broke),
        told_as(ev.Recovered, "✨", N_("{unit} can fight again")),
        told_as(ev.Dying, "🩸", N_("{unit} goes down")),
        told_by(ev.Died, died),
        told_by(ev.Mishap, _mishap),
        told_by(ev.Hindered, orders.hindered),
    ),
    *cast_as(Role.LEAD_IN, told_as(ev.Revealed, "👁️", N_("{unit} appears!"))),
    *cast_as(Role.DETAIL, told_as(ev.ConditionEnded, "🌀", N_("Over for {unit}: {condition}"))),
    *cast_as(
        Role.BOOKKEEPING,
        told_as(Started, "⚔️", N_("{actor} opens a {system} fight")),
        told_by(ev.ZoneSet, zones.told),
        told_as(ev.ZoneRemoved, "📍", N_("{name} is no longer a zone")),
        told_by(ev.HandedOver, _handed_over),
        told_by(ev.Asked, petitions.asked),
        told_by(ev.Approved, petitions.decided),
        told_by(ev.Declined, petitions.decided),
        told_by(ev.Changed, changes.told),
        told_by(ev.Retouched, changes.retouched),
        told_as(ev.Vouched, "🎟️", N_("Approved, and free to join a fight: {names}")),
        told_as(ev.Kept, "📌", N_("The request for {unit} ({request}) stays on the GM's desk")),
        told_as(ev.Lapsed, "⌛", N_("The request for {unit} ({request}) lapses")),
        told_by(ev.Obeyed, orders.obeyed),
        told_as(Noted, "📖", N_("{unit}'s notes are changed")),
        told_by(SettingChanged, _setting),
        told_by(GameChanged, _game_changed),
        told_by(Undone, _undone),
    ),
    *cast_as(
        Role.FILLER,
        told_as(ev.Spoke, "💬", "{unit}"),
        told_by(Said, lambda r: ["💬 " + r.say("{unit}" if r.report.unit else "{actor}")]),
        told_as(Narrated, "📖", N_("Narration")),
    ),
)


_BY_KIND = {teller.event.KIND: teller for teller in TELLERS}


def headlines(t: Translator, game: GamePresenter, reports: Iterable[Report], actor: int | None) -> list[str]:
    """Return the first line of the first few reports: enough to recognise a step."""
    return [block.strip().split("\n")[0] for block in narrate(t, game, list(reports)[:3], actor)]
