"""Ronde's events, in words."""

from typing import Any

from bot.core.messages import effects
from bot.core.messages.telling import Role, Telling, cast_as, check, told_as, told_by
from bot.core.messages.turns import declared
from bot.games.ronde.words import FILE_NAMES
from bot.narration import narration, workings
from bot.text import terms
from bot.text.markup import dotted, signed
from bot.text.translator import N_, Translator
from rules import event_types as ev
from rules.actions.leaving import Remnant
from rules.events import Facts
from rules.gear.modifiers import summed
from rules.reach import COVER
from rules.ronde import events
from rules.ronde.commands import Deploy, Recall
from rules.ronde.sheet import BOMBERS, CANNONS, FIGHTERS, HULL, Ship
from rules.turns.declared.events import Declared

_RESULTS = {
    "fumble": N_("critical failure"),
    "miss": N_("miss"),
    "graze": N_("graze"),
    "hit": N_("hit"),
    "exceptional": N_("exceptional success"),
}


_AIMS = {HULL: N_("{target}'s hull"), CANNONS: N_("{target}'s cannons"), FIGHTERS: N_("{target}'s craft")}


def count(t: Translator, part: str, number: int) -> str:
    if part == CANNONS:
        return t.n("{n} cannon", "{n} cannons", number)
    return t.n("{n} fighter", "{n} fighters", number) if part == FIGHTERS else t.n("{n} bomber", "{n} bombers", number)


def _craft(t: Translator, craft: events.Craft | None) -> str:
    counts = {FIGHTERS: craft.fighters, BOMBERS: craft.bombers} if craft else {}
    return t.listed(count(t, wing, number) for wing, number in counts.items() if number) or t("its craft")


def _aim(r: Telling[Any], part: str | None) -> str:
    return r.say(_AIMS[part or HULL])


def intent(r: Telling[Declared]) -> str:
    """Return a declaration in words."""
    t, order = r.t, r.report.read(events.ShipOrder)
    if order.using:
        using = terms.term(t, t.words.parts, order.using)
        told = t("attack {aim} with its {using}", aim=_aim(r, order.part), using=using)
        return dotted(told, effects.bonus(t, r.facts.bonus))
    if r.facts.do in (Deploy.KIND, Recall.KIND):
        message = N_("launch {craft}") if r.facts.do == Deploy.KIND else N_("recall {craft}")
        return t(message, craft=_craft(t, order.craft))
    return declared.intent(r)


def _d10(t: Translator, roll: events.D10, *, screened: bool | None = False) -> str:
    """Return the d10 with its bonuses and result. An arrow leads to the total if secrets or limits changed it."""
    result = t("a graze lost to enemy fighters") if screened else t(_RESULTS[roll.result])
    # Cover is public even where the rest of the target's AC is not.
    guards: list[Facts] = roll.ac_shares or ([{"name": COVER, "value": roll.cover}] if roll.cover else [])
    subtracted = [share | {"value": -share["value"]} for share in guards]
    if roll.d10 is None:
        known = " ".join(filter(None, ("d10", effects.bonus(t, roll.bonus), effects.shares(t, subtracted))))
        return f"{known} → {roll.total} {result}"
    shares = [*(roll.shares or ()), *subtracted]
    added = (roll.bonus or 0) + summed(shares)
    face = check(t, "d10", roll.d10, added, roll.d10 + added, shares=shares)
    return f"{face} {result}" if roll.d10 + added == roll.total else f"{face} → {roll.total} {result}"


def _headline(r: Telling[events.Fired]) -> str:
    shot, harm = r.facts, r.facts.harm
    if not shot.roll.hit:
        return "💨 " + r.say(N_("{unit} misses {target}"))
    if shot.intent == events.CONDITION:
        return "🎯 " + r.say(N_("{unit} hits {target}"))
    if harm is None:
        return "🎯 " + r.say(N_("{unit} tries to disarm {target}") if shot.unarmed else N_("{unit} disarms {target}"))
    if harm.scaled and harm.scaled.scale == 0:
        return "🛡️ " + r.say(N_("{unit}'s attack does nothing to {target}"))
    if harm.protection.stopped:
        return "🛡️ " + r.say(N_("{target}'s armour stops {unit}'s attack"))
    if harm.protection.shielded and not harm.damage:
        return "🛡️ " + r.say(N_("{target}'s shield stops {unit}'s attack"))
    if shot.part in (CANNONS, FIGHTERS):
        return "💥 " + r.say(N_("{unit} hits {target} for **{damage}**"), target=_aim(r, shot.part))
    graze = shot.roll.result == "graze"
    return "💥 " + r.say(
        N_("{unit} grazes {target} for **{damage}**") if graze else N_("{unit} hits {target} for **{damage}**")
    )


def _shield(t: Translator, protection: events.Protection, damage: int | None) -> str:
    if protection.absorbed:
        return t("the shield absorbs {absorbed}", absorbed=protection.absorbed)
    told = t("the shield absorbs a part") if damage else t("the shield takes the blow")
    return told if protection.shielded else ""


def _working(r: Telling[events.Fired], harm: events.Harm) -> str:
    t, guard, steps = r.t, harm.protection, list[str]()
    if own := workings.translated(t, r.facts.workings, FILE_NAMES):
        cut = guard.shielded or guard.d100 or harm.scaled
        steps.append(workings.damage(t, own) or (str(harm.rolled) if cut and harm.rolled else ""))
    elif harm.dice and harm.percent is not None:
        added = effects.shares(t, harm.extra_shares) or (signed(harm.extra) if harm.extra else "")
        dice = f"{harm.dice} {added}".strip()
        if harm.percent != 100:
            dice = f"{f'({dice})' if set(dice) & set('+−/%<>=') else dice} × {t.percent(harm.percent / 100)}"
        if dice != str(harm.rolled):
            steps.append(f"{dice} = {harm.rolled}")
        elif guard.shielded or guard.d100 or harm.scaled:
            steps.append(dice)
    steps += [effects.scaled(t, harm.scaled.scale, harm.scaled.scaled_by)] if harm.scaled else []
    steps.append(_shield(t, guard, harm.damage))
    if guard.condition is not None:
        state = t.percent(guard.condition / 100)
        steps.append(r.say(N_("{armour}: d100 ({d100}) against {stops}, now at {state}"), state=state))
    elif guard.stopped is not None:
        steps.append(t("the armour makes its roll") if guard.stopped else t("the armour fails its roll"))
    elif guard.shielded and harm.damage:
        steps.append(t("{damage} gets through", damage=harm.damage))
    return " → ".join(filter(None, steps))


def _shot(r: Telling[events.Fired]) -> list[str]:
    t, shot, roll = r.t, r.facts, r.facts.roll
    again = roll.same_roll and not (roll.cover or roll.ac_shares or shot.screened)
    d10 = t.pair(t("the same roll"), t(_RESULTS[roll.result])) if again else _d10(t, roll, screened=shot.screened)
    if own := workings.translated(t, shot.workings, FILE_NAMES):
        screened = shot.screened and t("a graze lost to enemy fighters")
        d10 = dotted(workings.rolls(t, own, roll.bonus, roll.cover), screened)
    dice = dotted(
        r.say("{using}" if shot.using else "{weapon}"), d10, shot.d6 and f"d{shot.mishap_die or 6} ({shot.d6})"
    )
    return [dotted(_headline(r), workings.outcome(own)), dice, _working(r, shot.harm) if shot.harm else ""]


def _dogfight(r: Telling[events.Dogfight]) -> list[str]:
    t, fight = r.t, r.facts
    die = "d100" if fight.die is None else fight.die
    ours = check(t, die, fight.d100, fight.craft, fight.total, fight.bonus)
    theirs = check(t, die, fight.their_d100, fight.their_craft, fight.their_total, fight.their_bonus)
    head = r.say(N_("{unit}'s {using} engage {target}'s {wing}"))
    return [
        dotted(f"🛩️ {head}", fight.total == fight.their_total and t("a tie, and neither side loses a craft")),
        t("{ours} against {theirs}", ours=t.pair(r.say("{unit}"), ours), theirs=t.pair(r.say("{target}"), theirs)),
    ]


def _losses(r: Telling[ev.PartsLost]) -> list[str]:
    t, losses = r.t, r.facts
    left = "" if losses.left is None else t.n("{n} left", "{n} left", losses.left)
    return ["🔥 " + dotted(r.say(N_("{unit} loses {what}"), what=count(t, losses.part, losses.lost)), left)]


def _outpaced(r: Telling[events.Outpaced]) -> list[str]:
    head = r.say(N_("{target} is lighter and strikes first: {unit}'s attack is cancelled"))
    roll, own = r.facts.roll, workings.translated(r.t, r.facts.workings, FILE_NAMES)
    return [f"⚖️ {head}", workings.rolls(r.t, own, roll.bonus, roll.cover) if own else _d10(r.t, roll)]


def _dying(r: Telling[ev.Dying]) -> list[str]:
    if r.facts.kind == Ship.KIND:
        return ["🚨 " + r.say(N_("{unit}'s hull gives way"))]
    return ["🩸 " + r.say(N_("{unit} goes down"))]


def _died(r: Telling[ev.Died]) -> list[str]:
    return narration.died(r, N_("{unit} is destroyed")) if r.facts.kind == Ship.KIND else narration.died(r)


def _fled(r: Telling[ev.Fled]) -> list[str]:
    wreck = r.report.read(Remnant).parts_only
    return ["🏃 " + r.say(N_("{unit}'s craft flee") if wreck else N_("{unit} flees"))]


def _surrendered(r: Telling[ev.Surrendered]) -> list[str]:
    wreck = r.report.read(Remnant).parts_only
    return ["🏳️ " + r.say(N_("{unit}'s craft surrender") if wreck else N_("{unit} surrenders"))]


TELLERS = (
    told_by(ev.Fled, _fled),
    told_by(ev.Surrendered, _surrendered),
    told_as(events.WingLate, "⏰", N_("Time is up for {unit}'s {wing}, which hold")),
    told_as(events.WingUnawaited, "🕸️", N_("Rounds no longer wait for {unit}'s {wing}, until they get an order")),
    told_by(events.Fired, _shot),
    told_by(events.Outpaced, _outpaced),
    told_by(events.Dogfight, _dogfight),
    told_by(
        events.Deployed, lambda r: ["🚀 " + r.say(N_("{unit} launches {craft}"), craft=_craft(r.t, r.facts.craft))]
    ),
    told_by(events.Recalled, lambda r: ["🛬 " + r.say(N_("{unit} recalls {craft}"), craft=_craft(r.t, r.facts.craft))]),
    told_by(ev.Damaged, lambda r: narration.damaged(r, _shield(r.t, r.report.read(events.Protection), r.facts.damage))),
    *cast_as(
        Role.RESULT,
        told_as(events.Fell, "🤕", N_("{unit} falls over")),
        told_by(ev.PartsLost, _losses),
        told_by(ev.Dying, _dying),
        told_by(ev.Died, _died),
    ),
    *cast_as(Role.INTENT, declared.declaration_teller(intent), told_as(events.Holds, "📝", N_("{unit}'s {wing} hold"))),
)
