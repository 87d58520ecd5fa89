"""Requests, edits and decisions in words."""

from typing import Any

from bot.core.messages.telling import Telling
from bot.narration import changes
from bot.text import terms
from bot.text.markup import dotted, escape
from bot.text.translator import N_, Translator
from rules import event_types as ev
from rules.commands import Vouch
from rules.events import Facts
from rules.views import Report


def _filled_in(t: Translator, parts: list[Facts], *, sparse: bool) -> str:
    """Return the fields that an edit sets; when `sparse`, without the empty ones."""
    filled = (
        t.pair(changes.label(t, part["kind"], name), changes.value(t, name, value))
        for part in parts
        for name, value in part["values"].items()
        if value or not sparse or (name, value) == ("thrown", False)
    )
    return dotted(*filled)


def edit_text(r: Telling[Any]) -> str:
    """Return an edit in words, or a request for one, which has the same facts."""
    t, edit = r.t, r.report.read(ev.Edited)
    if edit.do == "owner":
        return t.pair(t("Owner"), r.person(edit.owner))
    verb = {"add": t("add"), "drop": t("drop"), "replace": t("replace all"), "delete": t("delete the sheet")}
    return dotted(verb.get(edit.do), _filled_in(t, edit.parts or [], sparse=edit.do in ("add", "replace")))


def _amount(t: Translator, kind: str, amount: str | None) -> str:
    return escape(amount or "") if kind == "repair" or not amount else t("{amount} HP", amount=escape(amount))


def petitioned(t: Translator, report: Report) -> str:
    """Return the details of a request, on one line."""
    r, petition = Telling(t, report, report.read(ev.Asked)), report.read(ev.Petitioned)
    return dotted(
        _amount(t, r.facts.kind, petition.amount),
        petition.type and terms.term(t, terms.TYPES, petition.type),
        petition.care and terms.term(t, t.words.care, petition.care),
        petition.item and terms.term(t, t.words.gear, petition.item),
        petition.dodge is not None and t.pair(t("dodge"), str(petition.dodge)),
        petition.temporary and t("temporary"),
        petition.permanent and t("permanent"),
        (f"{t.number(petition.quantity)} " if petition.quantity else "") + escape(petition.counter or ""),
        report.target and r.say(N_("from {target}")),
        petition.to is not None and f"= {petition.to}",
        petition.change and f"{petition.change:+}",
        petition.do and edit_text(r),
    )


def asked(r: Telling[ev.Asked]) -> list[str]:
    request = terms.term(r.t, r.t.words.requests, r.facts.kind)
    head = r.say(N_("Request from {actor} for {names}: {request}"), request=request)
    return [f"✋ {head}", petitioned(r.t, r.report)]


def decided(r: Telling[ev.Approved] | Telling[ev.Declined]) -> list[str]:
    t, kind = r.t, r.facts.request
    request = dotted(terms.term(t, t.words.requests, kind), _amount(t, kind, r.facts.amount))
    if r.report.is_a(ev.Declined) and kind == Vouch.kind:
        return ["↩️ " + r.say(N_("{actor} sends {unit} back. Change it, then submit it again from `/sheet show`"))]
    if r.report.is_a(ev.Declined):
        return ["❌ " + r.say(N_("{actor} refuses the request for {unit} ({request})"), request=request)]
    return ["✅ " + r.say(N_("{actor} approves the request for {unit} ({request})"), request=request)]


def note_told(r: Telling[ev.MishapTold]) -> list[str]:
    message = N_("{actor} tells what comes of it for {unit} ({request})")
    return ["🎭 " + r.say(message if r.facts.request else N_("{unit}'s mishap, told by {actor}"))]


def wipes(r: Telling[ev.Wipes]) -> list[str]:
    gear = terms.short_list(r.t, [terms.term(r.t, r.t.words.gear, name) for name in r.facts.gear])
    healed = r.facts.hp and r.say(N_("This would give {unit} back {hp} HP"))
    return ["⚠️ " + dotted(healed, gear and r.t.pair(r.t("Gear that it would remove"), gear))]
