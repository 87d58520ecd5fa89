"""Cybersuit's events, in words."""

from typing import Any

from bot.core.messages import effects
from bot.core.messages.telling import Role, Telling, cast_as, check, including, told_as, told_by, with_parts
from bot.games.cybersuit.words import FILE_NAMES
from bot.narration import narration, workings, zones
from bot.text import terms
from bot.text.markup import dotted, signed
from bot.text.translator import N_, Translator
from rules import event_types as ev
from rules.attacks.workings import Workings
from rules.cybersuit import events

_CONTESTS = {
    "trip": (N_("{unit} trips {target}"), N_("{unit} fails to trip {target}")),
    "disarm": (N_("{unit} disarms {target}"), N_("{unit} fails to disarm {target}")),
    "grapple": (N_("{unit} grapples {target}"), N_("{unit} fails to grapple {target}")),
    "sunder": (N_("{unit} sunders {target}'s weapon"), N_("{unit} fails to sunder {target}'s weapon")),
    "escape": (N_("{unit} breaks free of {target}"), N_("{unit} fails to break free of {target}")),
    "hack": (N_("{unit} hacks {target}; the GM tells how it goes"), N_("{unit} fails to hack {target}")),
}


def _die(named: str | None) -> str:
    """Return the dice of a roll, which its event names only if they are not a d20. A formula may have none."""
    return "d20" if named is None else named


def _struck(r: Telling[Any], impact: events.Impact | None) -> str:
    if impact is None:
        return "🎯 " + r.say(N_("{unit} hits {target}"))
    if impact.scaled and impact.scaled.scale == 0:
        return "🛡️ " + r.say(N_("{unit}'s attack does nothing to {target}"))
    critical = N_("Critical! {unit} hits {target} for **{damage}**")
    return "💥 " + r.say(
        critical if impact.critical else N_("{unit} hits {target} for **{damage}**"), damage=r.t.number(impact.damage)
    )


def _attack(r: Telling[events.Attacked]) -> list[str]:
    t, shot = r.t, r.facts
    head = _struck(r, shot.impact) if shot.hit else "💨 " + r.say(N_("{unit} misses {target}"))
    raised = shot.extra_mba and t("{number} MBA", number=signed(shot.extra_mba))
    keen = shot.keen and t("critical thanks to {name}", name=effects.named(t, shot.keen["name"]))
    own = workings.translated(t, shot.workings, FILE_NAMES)
    working = _damage(t, shot.impact, own) if shot.impact else ""
    if own:
        rolls = workings.rolls(t, own, shot.bonus, shot.cover)
        head = head if shot.impact and shot.impact.critical else dotted(head, workings.outcome(own))
        return [head, dotted(r.say("{weapon}"), shot.thrown and t("thrown"), rolls, raised, keen), working]
    if shot.same_roll:
        roll = t("the same roll")
    elif shot.d20 is not None:
        roll = check(t, "d20", shot.d20, shot.modifier, shot.total, shot.bonus, shot.shares)
    elif shot.natural:
        roll = dotted(r.say(N_("natural {natural}")), effects.bonus(t, shot.bonus))
    else:
        roll = including(t, r.say(N_("attack roll {total}")), effects.bonus(t, shot.bonus))
    against = (
        with_parts(t, r.say(N_("{roll} against AC {ac}"), roll=roll), shot.ac, shot.ac_shares)
        if shot.ac is not None
        else dotted(roll, zones.behind_cover(t, shot.cover))
    )
    return [head, dotted(r.say("{weapon}"), shot.thrown and t("thrown"), against, raised, keen), working]


def _dodging(t: Translator, dodged: bool, roll: str, figure: int) -> str:
    message = N_("dodged, {roll} against {dodge}") if dodged else N_("not dodged, {roll} against {dodge}")
    return t(message, roll=roll, dodge=t.number(figure))


def _blast(r: Telling[events.Blasted]) -> list[str]:
    t, blast = r.t, r.facts
    head = _struck(r, blast.impact) if blast.hit else "💨 " + r.say(N_("{target} dodges {unit}'s attack"))
    roll = check(t, _die(blast.dodge_die), blast.their_d20, blast.their_modifier, blast.their_total)
    dodging = t("it cannot dodge") if blast.their_total is None else _dodging(t, blast.dodged, roll, blast.dodge)
    own = workings.translated(t, blast.workings, FILE_NAMES)
    working = _damage(t, blast.impact, own, blast.dodged and _dodge_stops(t, blast.dodge_stops)) if blast.impact else ""
    return [head, dotted(r.say("{weapon}"), dodging), working]


def _dodge_stops(t: Translator, percent: int | None) -> str:
    return t("the dodge halves it") if percent is None else t("the dodge stops {share}", share=t.percent(percent / 100))


def _shield_stops(t: Translator, percent: int | None) -> str:
    return (
        t("the shield halves it") if percent is None else t("the shield stops {share}", share=t.percent(percent / 100))
    )


def _damage(t: Translator, impact: events.Impact, own: Workings | None, dodged: str | bool = "") -> str:
    """Return the damage's working: by the book, or by the campaign's `own` results."""
    roll, scaled, steps = impact.working, impact.scaled, [str(impact.rolled)]
    written = workings.damage(t, own) if own else ""
    if written:
        steps = [written]
    elif roll.dice and not own:
        added = effects.shares(t, roll.extra_shares) or (signed(roll.extra) if roll.extra else "")
        product = t(
            "({dice} + {power} Power) × {mba} MBA", dice=f"{roll.dice} {added}".strip(), power=roll.power, mba=roll.mba
        )
        # An MBA stops at 0, which hides its base.
        product = (
            with_parts(t, product, roll.mba, roll.mba_shares)
            if roll.mba
            else including(t, product, effects.shares(t, roll.mba_shares))
        )
        steps = [f"{product}{f' × {roll.times or 2}' if roll.twice else ''} = {impact.rolled}"]
    cuts = (
        scaled and effects.scaled(t, scaled.scale, scaled.scaled_by),
        dodged,
        impact.halved and _shield_stops(t, impact.shield_stops),
    )
    if any(cuts):
        steps += [*(cut for cut in cuts if cut and isinstance(cut, str)), str(impact.damage)]
    return " → ".join(steps) if written or (roll.dice and not own) or any(cuts) else ""


def _damaged(r: Telling[ev.Damaged]) -> list[str]:
    t, guarded, dodging = r.t, r.report.read(events.Guarded), ""
    if attempt := guarded.attempt:
        roll = check(t, _die(attempt.die), attempt.d20, attempt.modifier, attempt.total)
        dodging = _dodging(t, attempt.dodged, roll, attempt.dodge)
    return narration.damaged(r, dodging, _shield_stops(t, guarded.shield_stops) if guarded.halved else "")


def _contest(r: Telling[events.Contested]) -> list[str]:
    t, contest = r.t, r.facts
    (won, lost), die = _CONTESTS[contest.manoeuvre], _die(contest.die)
    if contest.modifier is None:
        ours = including(t, t.number(contest.total), effects.bonus(t, contest.bonus))
    else:
        modifier = contest.modifier - (contest.bonus or 0)
        ours = check(t, die, contest.d20, modifier, contest.total, contest.bonus, contest.shares)
    theirs = check(t, die, contest.their_d20, contest.their_modifier, contest.their_total, shares=contest.their_shares)
    if die and contest.their_shield and contest.their_modifier is not None:
        scanner = contest.their_modifier - contest.their_shield
        shield = t("{number} shield", number=signed(contest.their_shield))
        theirs = f"{die} ({contest.their_d20}) {signed(scanner)} {shield} = {contest.their_total}"
    working = t("{ours} against {theirs}", ours=ours, theirs=theirs)
    return ["🤼 " + r.say(won) if contest.won else "💨 " + r.say(lost), working]


def _task(r: Telling[events.TaskDone]) -> list[str]:
    t, roll = r.t, r.facts.roll
    head = "🛠️ " + r.say(N_("{unit} works on a task: {what}") if r.facts.what else N_("{unit} works on a task"))
    if roll is None:
        return [head]
    rolled = check(t, _die(roll.die), roll.d20, roll.modifier, roll.total)
    return [head, t.pair(terms.term(t, t.words.fields, roll.check), rolled)]


def _died(r: Telling[ev.Died]) -> list[str]:
    escaped, aboard = N_("{unit} is destroyed. The pilot got out"), N_("{unit} is destroyed, with the pilot aboard")
    return narration.died(r, escaped if r.facts.survivor else aboard if r.played else N_("{unit} is destroyed"))


def _disabled(r: Telling[ev.Disabled]) -> list[str]:
    if r.facts.joining:
        return ["⚠️ " + r.say(N_("{unit} is still disabled, and takes no turn until a `/repair`"))]
    piloted = N_("{unit} is disabled. The hatch, radio and ejection capsule still work")
    return ["⚠️ " + r.say(piloted if r.played else N_("{unit} is disabled"))]


def _recovered(r: Telling[ev.Recovered]) -> list[str]:
    empty = N_("{unit} works again, but has no pilot aboard")
    return ["✨ " + r.say(empty if r.facts.abandoned else N_("{unit} can fight again"))]


TELLERS = (
    told_by(events.Attacked, _attack),
    told_by(events.Blasted, _blast),
    told_by(events.Contested, _contest),
    told_by(events.TaskDone, _task),
    told_as(events.Reacted, "⚡", N_("{unit} reacts")),
    told_as(events.Ejected, "🪂", N_("{unit}'s pilot ejects")),
    told_by(ev.Damaged, _damaged),
    *cast_as(
        Role.RESULT,
        told_as(events.Sundered, "🔨", N_("{unit}'s weapon breaks: {weapon}")),
        told_as(events.LetGo, "👐", N_("{unit} lets go of {target}")),
        told_as(ev.Dying, "🚨", N_("{unit} starts to self-destruct")),
        told_by(ev.Disabled, _disabled),
        told_by(ev.Recovered, _recovered),
        told_by(ev.Died, _died),
    ),
    *cast_as(Role.DETAIL, told_as(events.Recharged, "🛡️", N_("{unit} regains a shield charge ({shield})"))),
)
