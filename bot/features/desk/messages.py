"""The GM's desk: numbered papers, each with its own row of buttons."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.messages import notices
from bot.core.messages.notices import Stand
from bot.games.faces import FACES
from bot.text import markup as text
from bot.text import terms
from bot.text.paging import turners
from bot.text.post import Button, Post, action, lines, row
from bot.text.translator import Tongue
from rules.sheet import Sheet

PER_PAGE = 4  # Discord allows five rows, and the last turns the pages
PAPER_ROOM = 430


@dataclass(frozen=True)
class Paper:
    text: str
    buttons: tuple[Button, ...]
    urgency: int


def of_fight(t: Tongue, stand: Stand, channel: int | None) -> Iterator[Paper]:
    view, fight = stand.view, stand.fight
    where = text.dotted(text.channel(channel), text.escape(view.name)) if channel else t("Between fights")
    for request in view.requests:
        body = lines(text.small(text.dotted(where, text.moment(request.at))), notices.request_text(t, stand, request))
        if request.kind == "mishap":
            yield Paper(body, (Button(t("Narrate"), action("desk-why", fight, request.id, 1), "primary"),), 3)
            continue
        approve = Button(
            t("Approve"), action("desk-approve", fight, request.id), "danger" if request.personal else "success"
        )
        yield Paper(
            body, (approve, Button(t("Refuse"), action("desk-why", fight, request.id, 0))), 0 if request.personal else 1
        )
    if stand.trouble:
        gone = stand.trouble == "gone"
        problem = t("This fight's channel is gone.") if gone else t("The bot cannot post there: check its permissions.")
        end = Button(t("End the fight"), action("desk-end", fight), "danger")
        yield Paper(lines(text.small(where), f"🚧 {problem}"), (end,), 2)
    elif view.phase == "lobby":
        yield Paper(
            lines(text.small(where), "⏳ " + notices.waiting_line(t, stand)),
            (Button(t("Begin"), action("desk-begin", fight)),),
            4,
        )
    elif view.phase == "running" and stand.stage != "players":
        verb, label = ("next", t("Next round")) if stand.stage == "ready" else ("run", FACES[view.system].run_label(t))
        go = Button(label, action(f"desk-{verb}", fight, view.moment), "success")
        yield Paper(lines(text.small(where), "▶️ " + notices.waiting_line(t, stand)), (go,), 2)


def of_wound(t: Tongue, number: int, sheet: Sheet) -> Paper:
    grave = sheet.wound == "grave"
    state = text.dotted(
        text.bold(sheet.name),
        terms.term(t, terms.WOUNDS, sheet.wound or ""),
        t("{hp}/{max} HP", hp=sheet.hp, max=sheet.max_hp),
        sheet.wounded_at and t("untreated since {date}", date=text.moment(sheet.wounded_at, "D")),
    )
    die = (Button(t("Dies of wounds"), action("desk-die-ask", number), "danger"),) if grave else ()
    return Paper(
        f"🩹 {state}",
        (Button(t("Treat"), action("desk-treat", number, sheet.hp, sheet.wounded_at or 0), "success"), *die),
        5 if grave else 6,
    )


def panel(t: Tongue, campaign: str, papers: list[Paper], page: int, routine: tuple[int, int]) -> Post:
    """`routine` is how many requests Approve all would approve, and their digest."""
    title = text.dotted(t("GM's desk"), text.escape(campaign))
    if not papers:
        return Post("☕ " + t("Nothing waits on you."), title=title)
    count = -(-len(papers) // PER_PAGE)
    page = min(page, count - 1)
    shown = list(enumerate(sorted(papers, key=lambda paper: paper.urgency), 1))[page * PER_PAGE :][:PER_PAGE]
    rows = tuple(tuple(replace(button, label=f"{n}. {button.label}") for button in paper.buttons) for n, paper in shown)
    blocks = []
    for number, paper in shown:
        place, *body = paper.text.split("\n") if paper.text.startswith("-# ") else ("", paper.text)
        blocks.append(text.clip(lines(f"**{number}.** {body[0]}", place, body[1:]), PAPER_ROOM))
    everything = (
        Button(t("Approve all ({n})", n=routine[0]), action("desk-all", routine[1])) if routine[0] > 1 else None
    )
    return Post("\n\n".join(blocks), rows + row(*turners("desk", page, count), everything), title=title)


def last_rites(t: Tongue, number: int, name: str) -> Post:
    die = Button(t("Dies of wounds"), action("desk-die", number), "danger")
    question = t("Does {unit} die of untreated wounds?", unit=text.bold(name))
    return Post(f"⚠️ {question}", row(die, Button(t("Back"), action("desk", 0))))
