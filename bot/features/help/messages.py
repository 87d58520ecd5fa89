"""`/help` and `/inbox`: answers for who you are and where the fight stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.messages import notices
from bot.core.messages.buttons import JoinButton
from bot.core.messages.notices import FightView
from bot.features.sheets.messages import SamplesButton
from bot.text import markup
from bot.text.button_ids import PageButton
from bot.text.paging import paged
from bot.text.post import Button, Post, lines, row
from bot.text.translator import Translator


class InboxPage(PageButton, verb="inbox"): ...


@dataclass(frozen=True)
class Situation:
    shown: FightView
    gm: bool
    own: Sequence[int]  # the reader's units
    due: Sequence[int]  # those that the fight waits for, a GM's NPCs included


def what_now(t: Translator, situation: Situation) -> tuple[str, tuple[tuple[Button, ...], ...]]:
    """What the reader can do at this moment, and the buttons for it."""
    shown, view = situation.shown, situation.shown.view
    buttons = notices.buttons(t, shown)
    if view.phase == "ended":
        return t("This fight is over."), ()
    if view.phase == "lobby" and situation.gm:
        advice = t(
            "Make NPCs with `/sheet` (`npc:True`) or load the samples, put them in with `/init add`, then Begin."
        )
        return advice, buttons + row(Button(t("Load sample NPCs"), SamplesButton().id))
    if not (situation.own or situation.gm):
        return t("Click Join to take part. If you have no sheet, it makes one."), row(
            Button(t("Join"), JoinButton(fight=shown.fight).id, "primary")
        )
    due = [unit for unit in view.waiting if unit.id in situation.due]
    if due:
        call = shown.game.call(t, notices.names(t, due), len(due))
        return lines(f"▶️ {call}", shown.game.advice(t), notices.deadline_line(t, shown)), buttons
    waiting = "⏳ " + notices.waiting_line(t, shown)
    if situation.gm:
        return waiting, buttons if shown.stage == "ready" else ()
    return lines(waiting, t("`/orders set` posts your next move ahead, so that nobody waits for you.")), ()


def _one_a_line(tips: list[str]) -> str:
    return lines(tips).replace(" · ", "\n")


def help_in_fight(t: Translator, situation: Situation) -> Post:
    now, buttons = what_now(t, situation)
    more = [
        t("`/status` where things stand · `/catchup` what you missed · `/odds` your chances · `/rules` the rules"),
        t("`/away` for holidays · `/undo` for a slip · `/inbox` all that waits on you"),
    ]
    if situation.gm:
        more += [
            t("`/gm desk` all that waits on you · `/gm run` play the NPCs · `/forecast` how it may go"),
            t("`/damage`, `/heal`, `/condition`, `/init set` for rulings · `/init end` to finish"),
        ]
    return Post(f"{now}\n\n{_one_a_line(more)}", buttons, title=t("What you can do"))


def help_at_rest(t: Translator, *, campaign: bool, gm: bool) -> Post:
    if not campaign:
        advice = [
            t("Roundkeeper runs play-by-post combat for {games}.", games=t.listed(t.words.games.values())),
            t("To be the GM here, type `/init start`. Nothing else needs setting up."),
        ]
    elif gm:
        advice = [
            t("`/init start` opens a fight · `/gm desk` all that waits on you · `/campaign show` settings"),
            t("`/sheet` for characters and NPCs · `/heal` and `/repair` between fights · `/log export` the record"),
        ]
    else:
        advice = [
            t("There is no fight here just now. `/sheet` makes and shows characters; `/inbox` lists what waits on you.")
        ]
    buttons = row(Button(t("Load sample NPCs"), SamplesButton().id)) if gm else ()
    return Post(_one_a_line(advice), buttons, title=t("What you can do"))


def inbox_entry(
    t: Translator, shown: FightView, channel: int | None, campaign: str, user: int, since: int | None, *, gm: bool
) -> str:
    view = shown.view
    own = [unit for unit in view.waiting if unit.controller == user]
    decisions = len(view.requests) if gm else 0
    matters = (
        own and t("your move with {names}", names=notices.names(t, own)),
        gm and view.phase != "camp" and shown.stage != "players" and notices.waiting_line(t, shown),
        decisions and notices.undecided(t, decisions),
    )
    place = markup.channel(channel) if channel else t("Between fights")
    where = markup.dotted(markup.escape(campaign), markup.escape(view.name), since and markup.timestamp(since))
    return lines(markup.dotted(place, *matters), markup.small(where), notices.deadline_line(t, shown))


def inbox(t: Translator, entries: Sequence[str], page: int) -> Post:
    return paged(t("Waiting on you"), entries or ["☕ " + t("Nothing waits on you.")], InboxPage, page)
