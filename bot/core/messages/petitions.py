"""Requests and edits in words: what is asked, and what it would change."""

from typing import Any

from bot.core.messages import effects
from bot.core.messages.telling import Telling
from bot.text import terms
from bot.text.markup import dotted, escape
from bot.text.translator import N_, Translator
from rules import event_types as ev
from rules.events import Facts
from rules.views import Report


def changes(t: Translator, parts: list[Facts], *, sparse: bool) -> str:
    """The blanks that an edit fills in; when `sparse`, without the empty ones."""

    def shown(name: str, value: object) -> str:
        if isinstance(value, bool):
            return t("yes") if value else t("no")
        if not isinstance(value, str):
            return t.number(value) if isinstance(value, int | float) else "—"
        if name in ("type", "covers", "resist", "weak", "immune", "only"):
            return effects.types(t, value)
        if name == "condition":
            return effects.named(t, value)
        return terms.term(t, t.words.gear if name == "name" else {} if name == "maker" else t.words.choices, value)

    filled = [
        (terms.term(t, terms.fields_of(t, part["kind"]), name), shown(name, value))
        for part in parts
        for name, value in part["values"].items()
        if value or not sparse or (name, value) == ("thrown", False)
    ]
    return dotted(*(t.pair(label, value) for label, value in filled))


def edit_text(r: Telling[Any]) -> str:
    """A request for an edit has the same facts as the edit."""
    t, edit = r.t, r.report.read(ev.Edited)
    if edit.do == "owner":
        return t.pair(t("Owner"), r.person(edit.owner))
    verb = {"add": t("add"), "drop": t("drop"), "replace": t("replace all"), "delete": t("delete the sheet")}
    return dotted(verb.get(edit.do), changes(t, edit.parts or [], sparse=edit.do in ("add", "replace")))


def petitioned(t: Translator, report: Report) -> str:
    """The particulars of a request."""
    r, petition = Telling(t, report, report.read(ev.Asked)), report.read(ev.Petitioned)
    return dotted(
        petition.amount
        and (t("{amount} HP", amount=escape(petition.amount)) if r.facts.kind != "repair" else escape(petition.amount)),
        petition.type and terms.term(t, terms.TYPES, petition.type),
        petition.care and terms.term(t, t.words.care, petition.care),
        petition.item and terms.term(t, t.words.gear, petition.item),
        petition.dodge is not None and t.pair(t("dodge"), str(petition.dodge)),
        petition.temporary and t("temporary"),
        petition.permanent and t("permanent"),
        petition.to is not None and f"= {petition.to}",
        petition.change and f"{petition.change:+}",
        petition.do and edit_text(r),
    )


def asked(r: Telling[ev.Asked]) -> list[str]:
    request = terms.term(r.t, terms.REQUESTS, r.facts.kind)
    return [
        "✋ " + r.say(N_("Request from {actor} for {names}: {request}"), request=request),
        petitioned(r.t, r.report),
    ]


def wipes(r: Telling[ev.Wipes]) -> list[str]:
    gear = terms.some(r.t, [terms.term(r.t, r.t.words.gear, name) for name in r.facts.gear])
    healed = r.facts.hp and r.say(N_("This would give {unit} back {hp} HP"))
    return ["⚠️ " + dotted(healed, gear and r.t.pair(r.t("Gear that it would remove"), gear))]
