"""The messages of reminders and deadlines."""

from bot.core.fight_view import FightView
from bot.core.messages.buttons import Assumes, MomentButton, open_desk
from bot.narration import notices, questions, request_notices
from bot.text.button_ids import ButtonId
from bot.text.markup import mention, small
from bot.text.post import Button, Post, Rows, lines, row
from bot.text.translator import Translator
from rules.encounter.questions import Question


class DeadlineButton(MomentButton, verb="deadline"):
    ASSUMES = Assumes.OVERDUE
    follow_orders: bool


class QuietButton(ButtonId, verb="quiet"): ...


def _pinging(pings: tuple[int, ...], text: str, rows: Rows, deadline: str = "") -> Post:
    return Post(lines(f"{text} {' '.join(map(mention, pings))}", deadline), rows, pings)


def _opt_out(t: Translator) -> Rows:
    return row(Button(t("Stop reminding me"), QuietButton().id))


def move_reminder(t: Translator, shown: FightView, pings: tuple[int, ...], policy: str) -> Post:
    text = "🔔 " + t.pair(t("Reminder"), notices.waiting_line(t, shown))
    then = {
        "orders": t("At the deadline, standing orders are played. A player who has none passes."),
        "ask-gm": t("At the deadline, the GM decides."),
    }.get(policy, t("At the deadline, whoever has not played passes."))
    deadline = lines(notices.deadline_line(t, shown), small(then) if shown.deadline else "")
    return notices.with_turn_buttons(t, shown, _pinging(pings, text, _opt_out(t), deadline))


def decisions_reminder(t: Translator, count: int, gms: tuple[int, ...]) -> Post:
    text = "🔔 " + t.pair(t("Reminder"), f"⚖️ {request_notices.undecided(t, count)}")
    return _pinging(gms, text, row(open_desk(t)) + _opt_out(t))


def question_reminder(t: Translator, shown: FightView, question: Question, quiet: set[int]) -> Post | None:
    if not (pings := questions.pings_for(question, quiet)):
        return None
    text = "🔔 " + t.pair(t("Reminder"), t("Waiting for {names}", names=questions.names(t, question.owed)))
    buttons = row(questions.roll_button(t, shown.fight, question)) + _opt_out(t)
    return _pinging(pings, text, buttons, questions.subject(t, question))


def grace(t: Translator, shown: FightView) -> Post:
    text = "⏰ " + t(
        "The deadline passed without warning, so {names} may still play.", names=notices.names(t, shown.view.waiting)
    )
    return notices.with_turn_buttons(t, shown, _pinging(shown.awaited, text, (), notices.deadline_line(t, shown)))


def _deadline_buttons(t: Translator, shown: FightView) -> Rows:
    orders, skip = (
        DeadlineButton(fight=shown.fight, moment=shown.view.moment, follow_orders=follow).id for follow in (True, False)
    )
    return row(Button(t("Follow their orders"), orders, "primary"), Button(t("Make them pass"), skip))


def overdue(t: Translator, shown: FightView) -> Post:
    text = "⏰ " + t("Time is up for {names}. The GM decides.", names=notices.names(t, shown.view.waiting))
    return notices.with_turn_buttons(t, shown, _pinging(shown.gm_pings, text, _deadline_buttons(t, shown)))


def unattended(t: Translator, shown: FightView) -> Post:
    text = "💤 " + t("Nobody has played for two rounds, so automatic moves stop until someone does.")
    return notices.with_turn_buttons(t, shown, _pinging(shown.gm_pings, text, _deadline_buttons(t, shown)))
