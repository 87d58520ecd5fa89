"""Cybersuit's events, in words."""

from bot.core.messages import narration
from bot.core.messages.telling import Role, Telling, cast_as, check, told_as, told_by
from bot.text import terms
from bot.text.markup import dotted, signed
from bot.text.translator import N_
from rules import event_types as ev
from rules.cybersuit import events

_CONTESTS = {
    "trip": (N_("{unit} trips {target}"), N_("{unit} fails to trip {target}")),
    "disarm": (N_("{unit} disarms {target}"), N_("{unit} fails to disarm {target}")),
    "grapple": (N_("{unit} grapples {target}"), N_("{unit} fails to grapple {target}")),
    "sunder": (N_("{unit} sunders {target}'s weapon"), N_("{unit} fails to sunder {target}'s weapon")),
    "escape": (N_("{unit} breaks free of {target}"), N_("{unit} fails to break free of {target}")),
    "hack": (N_("{unit} hacks {target}; the GM tells how it goes"), N_("{unit} fails to hack {target}")),
}


def _attack(r: Telling[events.Attacked]) -> list[str]:
    t, shot = r.t, r.facts
    if not shot.impact:
        head = "💨 " + r.say(N_("{unit} misses {target}"))
    elif shot.impact.critical:
        head = "💥 " + r.say(N_("Critical! {unit} hits {target} for **{damage}**"))
    else:
        head = "💥 " + r.say(N_("{unit} hits {target} for **{damage}**"))
    if shot.d20 is not None:
        roll = check(t, "d20", shot.d20, shot.modifier, shot.total, shot.bonus)
    else:
        roll = r.say(N_("natural {natural}") if shot.natural else N_("attack roll {total}"))
        roll = dotted(roll, shot.bonus and t("{number} bonus", number=signed(shot.bonus)))
    against = r.say(N_("{roll} against AC {ac}"), roll=roll) if shot.ac is not None else roll
    raised = shot.extra_mba and t("{number} MBA", number=signed(shot.extra_mba))
    working = _damage(r, shot.impact) if shot.impact else ""
    return [head, dotted(r.say("{weapon}"), shot.thrown and t("thrown"), against, raised), working]


def _damage(r: Telling[events.Attacked], impact: events.Impact) -> str:
    roll, steps = impact.working, [str(impact.rolled)]
    if roll.dice:
        dice = f"{roll.dice} {signed(roll.extra)}" if roll.extra else roll.dice
        product = r.say(N_("({dice} + {power} Power) × {mba} MBA"), dice=dice)
        steps = [f"{product}{' × 2' if roll.twice else ''} = {impact.rolled}"]
    if impact.halved:
        steps += [r.t("the shield halves it"), str(impact.damage)]
    return " → ".join(steps) if roll.dice or impact.halved else ""


def _damaged(r: Telling[ev.Damaged]) -> list[str]:
    t, guarded, dodging = r.t, r.report.read(events.Guarded), ""
    if attempt := guarded.attempt:
        message = N_("dodged, {roll} against {dodge}") if attempt.dodged else N_("not dodged, {roll} against {dodge}")
        dodging = t(
            message, roll=check(t, "d20", attempt.d20, attempt.modifier, attempt.total), dodge=t.number(attempt.dodge)
        )
    return narration.damaged(r, dodging, t("the shield halves it") if guarded.halved else "")


def _contest(r: Telling[events.Contested]) -> list[str]:
    t, contest = r.t, r.facts
    won, lost = _CONTESTS[contest.manoeuvre]
    ours = check(t, "d20", contest.d20, contest.modifier, contest.total)
    theirs = check(t, "d20", contest.their_d20, contest.their_modifier, contest.their_total)
    if contest.their_shield and contest.their_modifier is not None:
        scanner = contest.their_modifier - contest.their_shield
        shield = t("{number} shield", number=signed(contest.their_shield))
        theirs = f"d20 ({contest.their_d20}) {signed(scanner)} {shield} = {contest.their_total}"
    bonus = contest.bonus and t("with {number} bonus", number=signed(contest.bonus))
    working = dotted(t("{ours} against {theirs}", ours=ours, theirs=theirs), bonus)
    return ["🤼 " + r.say(won) if contest.won else "💨 " + r.say(lost), working]


def _task(r: Telling[events.TaskDone]) -> list[str]:
    t, roll = r.t, r.facts.roll
    head = "🛠️ " + r.say(N_("{unit} works on a task: {what}") if r.facts.what else N_("{unit} works on a task"))
    if roll is None:
        return [head]
    return [
        head,
        t.pair(terms.term(t, t.words.fields, roll.check), check(t, "d20", roll.d20, roll.modifier, roll.total)),
    ]


def _initiative(r: Telling[events.Initiative]) -> list[str]:
    roll = check(r.t, "d20", r.facts.d20, r.facts.modifier, r.facts.total)
    return ["🎲 " + r.say(N_("{unit}'s initiative: {roll}"), roll=roll)]


def _died(r: Telling[ev.Died]) -> list[str]:
    escaped, aboard = N_("{unit} is destroyed. The pilot got out"), N_("{unit} is destroyed, with the pilot aboard")
    return narration.died(r, escaped if r.facts.survivor else aboard if r.played else N_("{unit} is destroyed"))


TELLERS = (
    told_by(events.Attacked, _attack),
    told_by(events.Contested, _contest),
    told_by(events.TaskDone, _task),
    told_as(events.Reacted, "⚡", N_("{unit} reacts")),
    told_as(events.Ejected, "🪂", N_("{unit}'s pilot ejects")),
    told_as(events.Skipped, "⏭️", N_("{unit}'s turn is skipped")),
    told_by(ev.Damaged, _damaged),
    *cast_as(
        Role.RESULT,
        told_as(events.Sundered, "🔨", N_("{unit}'s weapon breaks: {weapon}")),
        told_as(events.LetGo, "👐", N_("{unit} lets go of {target}")),
        told_as(ev.Dying, "🚨", N_("{unit} starts to self-destruct")),
        told_by(ev.Died, _died),
    ),
    *cast_as(
        Role.DETAIL,
        told_by(events.Initiative, _initiative),
        told_as(events.RollOff, "🎲", N_("{unit}'s roll-off: d20 ({d20})")),
        told_as(events.Recharged, "🛡️", N_("{unit} regains a shield charge ({shield})")),
    ),
    *cast_as(
        Role.BOOKKEEPING,
        told_as(events.InitiativeSet, "✍️", N_("{unit}'s initiative is set to {total}")),
        told_as(events.TurnGiven, "✍️", N_("The turn is handed to {unit}")),
        told_as(events.ActionGranted, "✍️", N_("{unit} gets an extra action")),
    ),
    *cast_as(Role.FILLER, told_as(events.TurnEnded, "⏭️", N_("{unit}'s turn ends"))),
)
