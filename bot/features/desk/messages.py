"""The GM's desk: numbered papers, each with its own row of buttons."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from bot.core.messages import absence, hiding, notices
from bot.core.messages.buttons import DeskButton
from bot.core.messages.notices import FightView
from bot.features.desk.buttons import (
    ApproveAllButton,
    AskToLetDieButton,
    DeskApproveButton,
    DeskBeginButton,
    DeskEndButton,
    DeskNextRoundButton,
    DeskRevealButton,
    DeskRunNpcsButton,
    LetDieButton,
    ReasonButton,
    ReasonForm,
    TreatButton,
)
from bot.text import markup, terms
from bot.text.paging import page_buttons
from bot.text.post import Button, Dialog, Entry, Post, lines, row
from bot.text.refusals import Refused, explain
from bot.text.translator import N_, Translator
from rules import limits
from rules.refusal import Refusal
from rules.sheet import Sheet

PER_PAGE = 4  # Discord allows five rows, and the last turns the pages
PAPER_ROOM = 430


class NoRequest(Refused):
    WORDS = N_("Nothing waits for a decision. `/gm desk` shows all that waits on you.")


class NoRequestFor(Refused):
    WORDS = N_("No request waits for {unit}. `/gm desk` shows those that do.")
    unit: str


class DeskChanged(Refused):
    WORDS = N_("The desk has changed since you opened it. Open `/gm desk` again.")


@dataclass(frozen=True)
class Paper:
    text: str
    buttons: tuple[Button, ...]
    urgency: int


def of_fight(
    t: Translator, shown: FightView, channel: int | None, barred: Mapping[tuple[int, int], Refusal]
) -> Iterator[Paper]:
    """`barred` says why a request, by its fight and its id, can no longer be approved."""
    view, fight = shown.view, shown.fight
    where = markup.dotted(markup.channel(channel), markup.escape(view.name)) if channel else t("Between fights")
    for request in view.requests:
        body = lines(
            markup.small(markup.dotted(where, markup.timestamp(request.at))), notices.request_text(t, shown, request)
        )
        if request.kind == "mishap":
            yield Paper(
                body,
                (Button(t("Narrate"), ReasonButton(fight=fight, request=request.id, approve=True).id, "primary"),),
                3,
            )
            continue
        approve = Button(
            t("Approve"),
            DeskApproveButton(fight=fight, request=request.id).id,
            "danger" if request.personal else "success",
        )
        refuse = Button(t("Refuse"), ReasonButton(fight=fight, request=request.id, approve=False).id)
        if why := barred.get((fight, request.id)):
            place, head, *_ = body.split("\n")
            yield Paper(lines(place, head, f"⛔ {explain(t, why)}"), (refuse,), 1)
        else:
            yield Paper(body, (approve, refuse), 0 if request.personal else 1)
    for unit in shown.missing:
        yield Paper(lines(markup.small(where), absence.text(t, unit)), absence.buttons(t, fight, unit), 2)
    if shown.trouble:
        problem = t(
            "The bot cannot post there. In a private thread, mention the bot to add it; unlock a locked one; "
            "else check its permissions."
        )
        if shown.trouble == "gone":
            advice = t("Type `/campaign link fight:#{number}` in the channel where it should go on.", number=str(fight))
            problem = f"{notices.no_channel(t, channel)} {advice}"
        end = Button(t("End the fight"), DeskEndButton(fight=fight).id, "danger")
        yield Paper(lines(markup.small(where), f"🚧 {problem}"), (end,) if shown.can_end else (), 2)
    elif view.phase == "lobby":
        yield Paper(
            lines(markup.small(where), "⏳ " + notices.waiting_line(t, shown)),
            (Button(t("Begin"), DeskBeginButton(fight=fight).id),) if shown.can_begin else (),
            4,
        )
    elif view.phase == "running" and (hidden := hiding.lying_in_wait(shown)):
        reveal = Button(t("Reveal"), DeskRevealButton(fight=fight, moment=view.moment).id, "primary")
        end = Button(t("End it anyway"), DeskEndButton(fight=fight).id, "danger")
        yield Paper(
            lines(markup.small(where), hiding.reminder(t, hidden)), (reveal, end) if shown.can_end else (reveal,), 2
        )
    elif view.phase == "running" and shown.decided:
        end = Button(t("End the fight"), DeskEndButton(fight=fight).id, "danger")
        yield Paper(
            lines(markup.small(where), "🏁 " + notices.waiting_line(t, shown)), (end,) if shown.can_end else (), 2
        )
    elif view.phase == "running" and shown.stage != "players":
        if shown.stage == "ready":
            go = Button(t("Next round"), DeskNextRoundButton(fight=fight, moment=view.moment).id, "success")
        else:
            go = Button(shown.game.run_label(t), DeskRunNpcsButton(fight=fight, moment=view.moment).id, "success")
        yield Paper(lines(markup.small(where), "▶️ " + notices.waiting_line(t, shown)), (go,), 2)
    elif view.phase == "running" and shown.deserted:
        advice = t("Their players are away. `/round next force:True` goes on without them, and `/init end` ends it.")
        yield Paper(lines(markup.small(where), "💤 " + notices.waiting_line(t, shown), markup.small(advice)), (), 2)


def of_wound(t: Translator, number: int, sheet: Sheet) -> Paper:
    grave = sheet.wound == "grave" and not sheet.treated
    since = sheet.wounded_at and t("untreated since {date}", date=markup.timestamp(sheet.wounded_at, "D"))
    state = markup.dotted(
        markup.bold(sheet.name),
        terms.term(t, t.words.wounds, sheet.wound) if sheet.wound else t(terms.STATUSES[sheet.status]),
        t("{hp}/{max} HP", hp=t.number(sheet.hp), max=sheet.max_hp),
        not sheet.treated
        and sheet.care_needed
        and t.pair(t("care needed"), terms.term(t, t.words.care, sheet.care_needed)),
        t("treated, but not fully healed") if sheet.treated else since,
    )
    die = (Button(t("Dies of wounds"), AskToLetDieButton(sheet=number).id, "danger"),) if grave else ()
    return Paper(
        f"{'🩹' if sheet.wound else '🔧'} {state}",
        (
            Button(
                t("Treat") if sheet.wound else t("Repair"),
                TreatButton(sheet=number, hp=sheet.hp, wounded_at=sheet.wounded_at or 0).id,
                "success",
            ),
            *die,
        ),
        5 if grave else 6,
    )


def panel(t: Translator, campaign: str, papers: list[Paper], page: int, routine: tuple[int, int]) -> Post:
    """`routine` is how many requests Approve all would approve, and their digest."""
    title = markup.dotted(t("GM's desk"), markup.escape(campaign))
    if not papers:
        return Post("☕ " + t("Nothing waits on you."), title=title)
    count = -(-len(papers) // PER_PAGE)
    page = min(page, count - 1)
    shown = list(enumerate(sorted(papers, key=lambda paper: paper.urgency), 1))[page * PER_PAGE :][:PER_PAGE]
    rows = tuple(
        tuple(replace(button, label=f"{n}. {button.label}") for button in paper.buttons)
        for n, paper in shown
        if paper.buttons
    )
    blocks = []
    for number, paper in shown:
        place, *body = paper.text.split("\n") if paper.text.startswith("-# ") else ("", paper.text)
        blocks.append(markup.clip(lines(f"**{number}.** {body[0]}", place, body[1:]), PAPER_ROOM))
    everything = (
        Button(t("Approve all ({n})", n=routine[0]), ApproveAllButton(digest=routine[1]).id) if routine[0] > 1 else None
    )
    return Post("\n\n".join(blocks), rows + row(*page_buttons(DeskButton.to, page, count), everything), title=title)


def last_rites(t: Translator, number: int, name: str) -> Post:
    die = Button(t("Dies of wounds"), LetDieButton(sheet=number).id, "danger")
    question = t("Does {unit} die of untreated wounds?", unit=markup.bold(name))
    return Post(f"⚠️ {question}", row(die, Button(t("Back"), DeskButton(page=0).id)))


def reason_form(t: Translator, button: ReasonButton) -> Dialog:
    """A mishap is approved by narrating it."""
    entry = Entry("reason", t("What happens") if button.approve else t("Why, for the record"), limits.NOTE, long=True)
    submit = ReasonForm(fight=button.fight, request=button.request, approve=button.approve)
    return Dialog(t("Narrate") if button.approve else t("Refuse"), submit.id, (entry,))
