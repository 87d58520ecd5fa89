"""The notices of requests that wait for a GM's decision, for the channel and the desk."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.fight_view import FightView
from bot.core.messages.buttons import AdmitButton, ApproveButton, ApproveVersionButton, RefuseButton, open_desk
from bot.core.messages.telling import mention_or_someone
from bot.narration import changes, petitions
from bot.narration.narration import narrate
from bot.storage.records import NOBODY
from bot.text import terms
from bot.text.markup import bold, clip, dotted, escape, mention, quoted, small
from bot.text.post import Button, Post, Style, lines, row
from bot.text.translator import Translator
from rules.commands import Refit, Vouch
from rules.event_types import Asked, Prose
from rules.views import Report, RequestView, without_prose

HEAD = 500  # characters, of a request that is too long for its notice


def _petition_text(t: Translator, request: RequestView, effect: Sequence[Report]) -> str:
    """Return who asks for what, then the warnings, the reason, and each thing before and after."""
    asked, actor = request.evidence[0], mention_or_someone(t, request.asker or NOBODY)
    names = terms.show(t, "names", asked.read(Asked).names)
    kind = terms.term(t, t.words.requests, request.kind)
    head = "✋ " + t("Request from {actor} for {names}: {request}", actor=actor, names=names, request=kind)
    if changes.deletes(effect):
        head = "🗑️ " + t("Request from {actor} to delete {names}", actor=actor, names=names)
    details = (
        petitions.petitioned(t, each)
        for each in request.evidence
        if each.is_a(Asked) and not (each.read(Asked).kind == Refit.kind and (effect or each.read(Asked).parts is None))
    )
    reasons = dict.fromkeys(each.read(Prose).reason or "" for each in request.evidence)
    return lines(
        dotted(head, *details),
        changes.warnings(t, effect),
        (quoted(escape(reason)) for reason in reasons),
        changes.before_and_after(t, effect, asked.read(Asked).names),
    )


def _fate(t: Translator, shown: FightView, request: RequestView) -> str:
    last_words, _ = shown.game.units.last_chance(t, shown.fight, shown.view, request)
    head = t("{unit}'s fate is in the GM's hands.", unit=bold(request.unit.name))
    return f"⚖️ {head} {last_words}".rstrip()


def request_text(t: Translator, shown: FightView, request: RequestView) -> str:
    """Return a request in words. A blow's prose is left to its own post, where its author can still edit it."""
    if request.effect is not None and request.asker and request.evidence:
        return _petition_text(t, request, request.effect)
    evidence = narrate(t, shown.game, map(without_prose, request.evidence), request.asker)
    if request.kind == "mishap":
        return "🎭 " + t("A mishap to narrate for {unit}", unit=bold(request.unit.name))
    if request.kind == "formula":
        return lines(evidence, small(t("`/game set` changes a formula, and `/undo` brings the move back.")))
    if request.is_note:
        return lines("🎭 " + t("An outcome to narrate for {unit}", unit=bold(request.unit.name)), evidence)
    if request.kind != "death":
        return lines(evidence)
    return lines(
        _fate(t, shown, request),
        (small(line.removeprefix("-# ").removeprefix("> ")) for line in lines(evidence).splitlines() if line),
    )


def admission_buttons(t: Translator, fight: int, request: RequestView) -> tuple[Button, ...]:
    yes, no = (AdmitButton(fight=fight, request=request.id, approve=approve).id for approve in (True, False))
    return Button(t("Let them in"), yes, "success"), Button(t("Refuse"), no)


def _admission_notice(t: Translator, shown: FightView, request: RequestView) -> Post:
    foes = terms.short_list(t, [bold(u.name) for u in shown.view.units if u.controller in request.deciders])
    called = " ".join(
        (t("They would fight against {names}, who can let them in.", names=foes), *map(mention, request.deciders))
    )
    buttons = row(*admission_buttons(t, shown.fight, request))
    return Post(lines(request_text(t, shown, request), called), buttons, request.deciders, request=request.id)


def request_notice(t: Translator, shown: FightView, request: RequestView) -> Post:
    if request.deciders:
        return _admission_notice(t, shown, request)
    escape_hatch = None
    if request.kind == "death":
        _, escape_hatch = shown.game.units.last_chance(t, shown.fight, shown.view, request)
    pings = tuple(dict.fromkeys((*shown.gm_pings, *(request.unit.players if request.kind == "death" else ()))))
    style: Style = "danger" if request.kind == "death" or changes.deletes(request.effect or ()) else "success"
    approve = Button(t("Approve"), ApproveButton(fight=shown.fight, request=request.id).id, style)
    refuse = Button(refuse_label(t, request), RefuseButton(fight=shown.fight, request=request.id).id)
    # The channel has just been told of a death's blow.
    text = _fate(t, shown, request) if request.kind == "death" else request_text(t, shown, request)
    called = " ".join(map(mention, pings))
    if request.kind == "death" and request.personal:
        choice = t(
            "{approve} lets the death stand, and {refuse} spares them.", approve=approve.label, refuse=refuse.label
        )
        text = lines(text, small(choice))
    if request.version:
        text = lines(text, "✏️ **" + t("This has changed since it was first asked.") + "**")
    if request.version and len(Post(lines(text, called)).split()) > 1:  # only one message can be amended
        text = lines(
            clip(text.partition("\n")[0], HEAD), small(t("It is too long for here. Approve shows it whole first."))
        )
    elif request.version:
        as_shown = ApproveVersionButton(fight=shown.fight, request=request.id, version=request.version)
        approve = replace(approve, custom_id=as_shown.id)
    buttons = row(approve, refuse, escape_hatch if request.unit.players else None)
    return Post(lines(text, called), buttons, pings, request=request.id)


def refuse_label(t: Translator, request: RequestView) -> str:
    return t("Send back") if request.kind == Vouch.kind else t("Refuse")


def settled_notice(t: Translator, shown: FightView, request: RequestView) -> Post:
    if request.kind == "death":
        told = small("⚖️ " + t("{unit}'s fate was in the GM's hands.", unit=bold(request.unit.name)))
        return Post(told, request=request.id)
    text = lines(request_text(t, shown, request), small(t("This no longer waits for a decision.")))
    return Post(text, request=request.id)


def kept_notice(t: Translator, shown: FightView, request: RequestView) -> Post:
    text = lines(request_text(t, shown, request), small(t("This left the fight undecided, and went to the GM's desk.")))
    return Post(text, row(open_desk(t)), request=request.id)


def undecided(t: Translator, count: int) -> str:
    return t.n("{n} decision waits for the GM", "{n} decisions wait for the GM", count)


def desk_notice(t: Translator, shown: FightView, count: int) -> Post:
    pings = " ".join(map(mention, shown.gm_pings))
    return Post(f"⚖️ {undecided(t, count)} {pings}", row(open_desk(t)), shown.gm_pings)
