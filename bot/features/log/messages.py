"""The log on a page, and as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.core.messages.presenter import GamePresenter
from bot.narration.digest import narrate_within
from bot.narration.narration import narrate
from bot.narration.tracker import title, unit_block
from bot.text import discord_codes
from bot.text.button_ids import ButtonId
from bot.text.documents.writer import Section, Writer
from bot.text.markup import ROOM, clip, dotted, escape, small, timestamp
from bot.text.post import lines
from bot.text.refusals import Refused
from bot.text.spool import Parts, Span
from bot.text.translator import N_, Translator
from rules.views import Report, UnitView, View

FORMAT = 1
FORMS = ("markdown", "bbcode", "html", "json")  # buttons carry a place in this, so it only grows


class LogPage(ButtonId, verb="log"):
    between: bool
    before: int  # a step's id, or 0 for the latest


class ChosenLogPage(ButtonId, verb="logof"):
    fight: int  # 0 for this channel's, or with `between` the campaign's log
    between: bool
    players: bool
    before: int


class PlayersLog(ButtonId, verb="playerslog"):
    fight: int  # 0 for the campaign's log
    form: int  # its place in FORMS


@dataclass(frozen=True)
class VisibleStep:
    """One step, as a reader may see it."""

    id: int
    game: GamePresenter
    at: int
    actor: int | None
    actor_name: str
    voided: bool
    reports: Sequence[Report]
    faces: Sequence[tuple[int, int]]  # every die of the step, for GMs alone


def secrets_warning(t: Translator) -> str:
    return t("This record holds things that not every player may see. Do not post it where they can read it.")


def incomplete(t: Translator) -> str:
    return "⚠️ " + t("Discord did not say in time who can read some threads, so this may be incomplete. Try again.")


def _byline(t: Translator, step: VisibleStep, when: str) -> str:
    who = escape(step.actor_name) or (t("a player") if step.actor else t("automatic"))
    return dotted(when, who, step.voided and f"↩️ **{t('undone')}**")


def block(t: Translator, step: VisibleStep) -> str:
    told = narrate_within(t, step.game, step.reports, step.actor, 3 * ROOM)
    return clip(lines(small("── " + _byline(t, step, timestamp(step.at, "f"))), told), 4 * ROOM)


def unit_fields(unit: UnitView) -> dict[str, Any]:
    head = {"name": unit.name, "side": unit.side, "status": unit.status, "kind": unit.kind, "band": unit.band}
    extras = {"hidden": unit.hidden, "place": unit.place, "dropped": list(unit.dropped)}
    conditions = {"conditions": [condition.name for condition in unit.conditions]}
    return head | unit.facts | conditions | {key: value for key, value in extras.items() if value}


def _iso(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat()


def events(step: VisibleStep) -> list[dict[str, Any]]:
    stamp = {"at": _iso(step.at), "by": step.actor_name or None, "undone": step.voided}
    listed: list[dict[str, Any]] = [
        {"kind": report.kind}
        | {role: who.name for role, who in (("unit", report.unit), ("target", report.target)) if who}
        | stamp
        | {"facts": report.facts}
        for report in step.reports
    ]
    if step.faces:
        listed[0]["dice"] = [{"sides": sides, "face": face} for sides, face in step.faces]
    return listed


def as_json(game: GamePresenter, view: View, told: Span, warning: str) -> dict[str, Any]:
    current = view.unit(view.turn[0]) if view.turn else None
    return {
        "format": FORMAT,
        **({"warning": warning} if warning else {}),
        "system": game.rules.name,
        "name": view.name,
        "phase": view.phase,
        "round": view.round,
        "turn": current.name if current else None,
        "waiting": [unit.name for unit in view.waiting],
        "units": [unit_fields(unit) for unit in view.units],
        "zones": [
            {"name": z.name, "next_to": [*z.next_to], "cover": z.cover, "condition": z.condition and z.condition.name}
            for z in view.zones
        ],
        "pending": [{"kind": r.kind, "unit": r.unit.name} for r in view.decisions],
        "mishaps": [request.unit.name for request in view.requests if request.kind == "mishap"],
        "events": told,
    }


def section(t: Translator, step: VisibleStep, people: Mapping[int, str]) -> Section:
    return Section(
        _byline(t, step, discord_codes.in_utc(step.at)),
        discord_codes.in_words(t, lines(narrate(t, step.game, step.reports, step.actor, people)), people),
        step.voided,
    )


def document(writer: Writer, game: GamePresenter, view: View, told: Span, warning: str) -> Parts:
    """Return a log's file: its title and any warning, the steps in `told`, and where each unit stands."""
    t = writer.t
    head, tail = writer.head(escape(view.name) if view.phase == "camp" else title(t, game, view), "log"), writer.TAIL
    if warning:
        head += writer.section(Section("⚠️ " + t("Secrets"), f"**{warning}**"))
    if view.units and view.phase != "camp":
        standing = lines(unit_block(t, game, view, unit) for unit in view.units)
        tail = writer.section(Section(t("Where things stand"), standing)) + tail
    return [head.encode(), told, tail.encode()]


class LogTooLarge(Refused):
    WORDS = N_(
        "That log is over {limit} MiB, even zipped. Markdown is the smallest format, and `/story export` comes in "
        "parts."
    )
    limit: int
