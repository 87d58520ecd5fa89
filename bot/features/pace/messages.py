"""What the timer says."""

from dataclasses import replace

from bot.core.messages import notices
from bot.core.messages.notices import Stand
from bot.text.markup import mention
from bot.text.post import Button, Post, action, lines, row
from bot.text.translator import Tongue


def _to(pings: tuple[int, ...], text: str, rows: tuple[tuple[Button, ...], ...], deadline: str = "") -> Post:
    return Post(lines(f"{text} {' '.join(map(mention, pings))}", deadline), rows, pings)


def _opt_out(t: Tongue) -> tuple[tuple[Button, ...], ...]:
    return row(Button(t("Stop reminding me"), action("quiet")))


def move(t: Tongue, stand: Stand, pings: tuple[int, ...]) -> Post:
    text = "🔔 " + t.pair(t("Reminder"), notices.waiting_line(t, stand))
    return _to(pings, text, notices.buttons(t, stand) + _opt_out(t), notices.deadline_line(t, stand))


def decisions(t: Tongue, stand: Stand) -> Post:
    notice = notices.desk_notice(t, stand, len(stand.view.decisions))
    return replace(notice, text="🔔 " + t.pair(t("Reminder"), notice.text), rows=notice.rows + _opt_out(t))


def grace(t: Tongue, stand: Stand) -> Post:
    text = "⏰ " + t(
        "The deadline passed without warning, so {names} may still play.", names=notices.names(t, stand.view.waiting)
    )
    return _to(stand.awaited, text, notices.buttons(t, stand), notices.deadline_line(t, stand))


def _rulings(t: Tongue, stand: Stand) -> tuple[tuple[Button, ...], ...]:
    orders, skip = (action("deadline", stand.fight, stand.view.moment, follow) for follow in (1, 0))
    return row(Button(t("Follow their orders"), orders, "primary"), Button(t("Make them pass"), skip))


def overdue(t: Tongue, stand: Stand) -> Post:
    text = "⏰ " + t("Time is up for {names}. The GM decides.", names=notices.names(t, stand.view.waiting))
    return _to(stand.gm_pings, text, _rulings(t, stand))


def unattended(t: Tongue, stand: Stand) -> Post:
    text = "💤 " + t("Nobody has played for two rounds, so automatic moves stop until someone does.")
    return _to(stand.gm_pings, text, notices.buttons(t, stand) + _rulings(t, stand))
