"""What the fight asks of people: whose move it is, and what waits on the GM."""

from dataclasses import dataclass
from typing import Literal

from bot.core.messages.narration import narrate
from bot.core.messages.telling import bar
from bot.games.faces import FACES
from bot.text import terms
from bot.text.markup import bold, dotted, mention, moment, small, unbroken
from bot.text.post import Button, Post, action, lines, row
from bot.text.translator import Tongue
from rules.views import RequestView, UnitView, View

Stage = Literal["players", "npcs", "ready"]
BARS_IN_A_NOTICE = 8


@dataclass(frozen=True)
class Stand:
    """A fight as some audience sees it, with what its notices need."""

    fight: int
    view: View
    gm: int | None
    deadline: int | None = None
    paused: bool = False
    trouble: str = ""

    @property
    def players_due(self) -> list[UnitView]:
        return [unit for unit in self.view.waiting if unit.controller is not None]

    @property
    def stage(self) -> Stage:
        return "players" if self.players_due else "npcs" if self.view.waiting else "ready"

    @property
    def decided(self) -> bool:
        """Whether someone has been knocked out, and at most one side still stands."""
        seen = [unit for unit in self.view.units if not unit.hidden]
        return len({unit.side for unit in seen if unit.able}) < min(len({unit.side for unit in seen}), 2)

    @property
    def gm_pings(self) -> tuple[int, ...]:
        return () if self.gm is None else (self.gm,)

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.stage != "players":
            return self.gm_pings
        return tuple(dict.fromkeys(unit.controller for unit in self.players_due if unit.controller is not None))


def names(t: Tongue, units: list[UnitView] | tuple[UnitView, ...]) -> str:
    return terms.some(t, [bold(unit.name) for unit in units])


def buttons(t: Tongue, stand: Stand) -> tuple[tuple[Button, ...], ...]:
    view, face, fight = stand.view, FACES[stand.view.system], stand.fight
    if view.phase == "lobby":
        return row(
            Button(t("Join"), action("join", fight), "primary"), Button(t("Begin"), action("begin", fight), "success")
        )
    if view.phase != "running":
        return ()
    end = Button(t("End the fight"), action("end", fight, view.moment), "danger") if stand.decided else None
    if stand.stage == "ready":
        return row(Button(t("Next round"), action("next", fight, view.moment), "success"), end)
    run = Button(face.run_label(t), action("run", fight, view.moment), "success") if stand.stage == "npcs" else None
    return row(run, *face.buttons(t, fight, view), end)


def waiting_line(t: Tongue, stand: Stand) -> str:
    view = stand.view
    if view.phase == "lobby":
        return t("Waiting for players to join, and for the GM to begin")
    if stand.stage == "ready":
        return t("Waiting for the GM to start the next round")
    return t("Waiting for {names}", names=names(t, view.waiting))


def deadline_line(t: Tongue, stand: Stand) -> str:
    if stand.paused:
        return "⏸️ " + t("The campaign is paused")
    if stand.deadline is None:
        return ""
    return "⏰ " + t("Deadline: {date} ({delay})", date=moment(stand.deadline, "f"), delay=moment(stand.deadline))


def turn_notice(t: Tongue, stand: Stand) -> Post:
    """It carries what a player needs, since the tracker may be weeks up the channel."""
    view, pings = stand.view, stand.awaited
    if stand.stage == "players":
        wings = (player for unit in stand.players_due for player in unit.crew.values())
        pings = tuple(dict.fromkeys((*pings, *wings, *(stand.gm_pings if stand.decided else ()))))[:100]
        call = FACES[view.system].call(t, names(t, stand.players_due), len(stand.players_due))
    elif stand.stage == "npcs":
        call = t("Over to the GM for {names}", names=names(t, view.waiting))
    else:
        call = t("Round {round} is ready for the GM", round=view.round)
    standing = [unit for unit in view.units if unit.able]
    bars = (
        dotted(*(unbroken(f"{bold(u.name)} {bar(u.band)}") for u in standing))
        if len(standing) <= BARS_IN_A_NOTICE
        else ""
    )
    text = lines(
        f"▶️ {call} {' '.join(map(mention, pings))}",
        small(bars) if bars and stand.stage == "players" else "",
        small(t("Only one side can still fight.")) if stand.decided else "",
        deadline_line(t, stand),
    )
    return Post(text, buttons(t, stand), pings)


def request_text(t: Tongue, stand: Stand, request: RequestView) -> str:
    evidence = narrate(t, stand.view.system, request.evidence, request.asker)
    if request.kind == "mishap":
        return "🎭 " + t("A mishap to narrate for {unit}", unit=bold(request.unit.name))
    if request.kind != "death":
        return lines(evidence)
    last_words, _ = FACES[stand.view.system].last_words(t, stand.fight, stand.view, request)
    head = t("{unit}'s fate is in the GM's hands.", unit=bold(request.unit.name))
    return lines(
        f"⚖️ {head} {last_words}".rstrip(),
        (small(line.removeprefix("-# ")) for line in lines(evidence).splitlines() if line),
    )


def request_notice(t: Tongue, stand: Stand, request: RequestView) -> Post:
    escape_hatch = None
    if request.kind == "death":
        _, escape_hatch = FACES[stand.view.system].last_words(t, stand.fight, stand.view, request)
    pings = tuple(dict.fromkeys((*stand.gm_pings, *(request.unit.players if request.kind == "death" else ()))))
    approve = Button(
        t("Approve"), action("approve", stand.fight, request.id), "danger" if request.kind == "death" else "success"
    )
    refuse = Button(t("Refuse"), action("refuse", stand.fight, request.id))
    text = lines(request_text(t, stand, request), " ".join(map(mention, pings)))
    return Post(text, row(approve, refuse, escape_hatch if request.unit.players else None), pings)


def undecided(t: Tongue, count: int) -> str:
    return t.n("{n} decision waits for the GM", "{n} decisions wait for the GM", count)


def desk_notice(t: Tongue, stand: Stand, count: int) -> Post:
    text = undecided(t, count)
    pings = " ".join(map(mention, stand.gm_pings))
    return Post(f"⚖️ {text} {pings}", row(Button(t("Open the desk"), action("desk", 0), "primary")), stand.gm_pings)
