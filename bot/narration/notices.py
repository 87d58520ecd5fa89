"""The turn notice, which tells the channel whose move it is, and its buttons."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from bot.core.fight_view import CrewSlotView, FightView
from bot.core.messages import effects
from bot.core.messages.buttons import (
    BeginButton,
    EndButton,
    JoinButton,
    MapButton,
    MoreButton,
    NextRoundButton,
    OpenButton,
    RunNpcsButton,
)
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import bar
from bot.text import terms
from bot.text.markup import bold, dotted, escape, mention, small, timestamp, unbroken
from bot.text.post import Button, Lead, Post, Rows, lines, row
from bot.text.translator import N_, Translator
from rules.encounter import unopposed
from rules.views import PUBLIC, UnitView, View

BARS_IN_A_NOTICE = 8
BUTTONS_PER_ROW = 5
IN_THE_LOBBY = N_("You are in, and will be pinged when it is your move. Until then, you can post in character.")
MAX_MARKS = 5  # of one unit


def names(t: Translator, units: Iterable[UnitView]) -> str:
    return terms.short_list(t, [_name(t, unit) for unit in units])


def _name(t: Translator, unit: UnitView) -> str:
    part = f" ({terms.term(t, t.words.parts, unit.slot)})" if isinstance(unit, CrewSlotView) else ""
    return bold(unit.name) + part


def misaimed_line(t: Translator, shown: FightView) -> str:
    """Return a warning that a declared target is gone. It reveals the aim, so it is for its reader alone."""
    if not shown.misaimed or shown.decided:
        return ""
    return "⚠️ " + t("what {names} declared has lost its target: declare again", names=names(t, shown.misaimed))


def buttons(t: Translator, shown: FightView) -> Rows:
    """Return the turn buttons: everyone's for the channel, and in private only those that the reader can use."""
    view, fight, public = shown.view, shown.fight, shown.viewer == PUBLIC
    gm, own = public or shown.viewer.gm, shown.own
    if view.private:
        open_lobby = Button(t("Open it to the players"), OpenButton(fight=fight).id, "success")
        return row(open_lobby if view.phase == "lobby" else None)
    if view.phase == "lobby":
        joined = shown.has_joined or any(unit.controller is not None for unit in own)
        return row(
            Button(t("Join"), JoinButton(fight=fight).id, "primary") if public or not joined else None,
            Button(t("Begin"), BeginButton(fight=fight).id, "success") if public or (gm and shown.can_begin) else None,
        )
    if view.phase != "running" or (view.duel and shown.decided):
        return ()
    gm_buttons = {
        "ready": Button(t("Next round"), NextRoundButton(fight=fight, moment=view.moment).id, "success"),
        "npcs": Button(shown.game.turns.run_label(t), RunNpcsButton(fight=fight, moment=view.moment).id, "success"),
    }
    due = any(unit in own for unit in view.waiting)
    acts = public or due or (not view.turn and any(unit.fighting and not unit.hidden for unit in own))
    open_ = shown.stage != "ready" or shown.stragglers or shown.crewed
    ends = shown.decided and (public or (gm and shown.can_end))
    (first,) = row(
        gm_buttons.get(shown.stage) if gm else None,
        *(shown.game.turns.buttons(t, fight, view) if acts and open_ else ()),
        more(t, fight) if (public or own) and open_ else None,
        Button(t("End the fight"), EndButton(fight=fight, moment=view.moment).id, "danger") if ends else None,
        Button(t("Map"), MapButton(fight=fight).id) if view.zones else None,
    ) or ((),)
    return row(*first[:BUTTONS_PER_ROW]) + row(*first[BUTTONS_PER_ROW:])


def checksum(rows: Rows) -> int:
    return zlib.crc32(" ".join(button.custom_id for buttons in rows for button in buttons).encode())


def with_turn_buttons(t: Translator, shown: FightView, post: Post, *, notice: bool = True) -> Post:
    """Return the post with the turn buttons, which it takes over from the last. Its own buttons go below."""
    rows = buttons(t, shown)
    lead = Lead(checksum(rows), post.text.count("\n") + 1 if notice else 0)
    return replace(post, rows=rows + post.rows, lead=lead)


def more(t: Translator, fight: int) -> Button:
    return Button(t("More…"), MoreButton(fight=fight).id)


def unordered_line(t: Translator, shown: FightView) -> str:
    """Return a warning, for a GM who could resolve the round, of the players' parts that have no order."""
    if shown.stage == "players" or shown.decided or not shown.unordered:
        return ""
    return "⚠️ " + t(shown.game.units.unordered, names=names(t, shown.unordered))


def waiting_line(t: Translator, shown: FightView) -> str:
    view = shown.view
    if view.private:
        return t("Only GMs know of this lobby, until `/init open`")
    if view.phase == "lobby":
        return t("Waiting for players to join, and for the GM to begin")
    if shown.decided and view.phase == "running":
        if view.duel:
            return t("The duel ends once a GM has decided")
        if not any(unit.fighting and not unit.hidden for unit in view.units):
            return t("Nobody can fight on. The GM can end it")
        return t("Only one side can still fight. The GM can end it")
    if shown.stage == "ready":
        return t("Waiting for the GM to start the next round")
    return t("Waiting for {names}", names=names(t, (shown.npcs_wait and shown.players_due) or view.waiting))


def no_channel(t: Translator, channel: int | None) -> str:
    """Return why a fight has no channel: it was deleted, or the fight was imported and is not linked yet."""
    return t("This fight's channel is gone.") if channel else t("This fight has no channel yet.")


def deadline_line(t: Translator, shown: FightView) -> str:
    if shown.paused:
        return "⏸️ " + t("The campaign is paused")
    if shown.deadline is None:
        return ""
    return "⏰ " + t("Deadline: {date} ({delay})", date=timestamp(shown.deadline, "f"), delay=timestamp(shown.deadline))


def warning_line(t: Translator, game: GamePresenter, unit: UnitView) -> str:
    """Return what the unit's player must know before choosing a move, if anything."""
    marks = [
        *(t("dropped: {weapon}", weapon=terms.term(t, t.words.gear, name)) for name in unit.dropped),
        *(effects.condition_label(t, unit, held) for held in unit.conditions),
    ][:MAX_MARKS]
    rest = len(unit.dropped) + len(unit.conditions) - MAX_MARKS
    marks += game.units.warnings(t, unit)

    if not (marks and unit.fighting):
        return ""
    return "🌀 " + t.pair(bold(unit.name), dotted(*marks, rest > 0 and t.n("{n} other", "{n} others", rest)))


def _pings(shown: FightView, known: FightView | None) -> tuple[int, ...]:
    """Return the users to ping: those whom the fight has begun to wait for since the `known` view."""
    if shown.decided:
        return () if known and known.decided else shown.gm_pings
    same_round = known and known.view.phase == "running" and known.view.round == shown.view.round and not known.decided
    called = (*known.players_due, *known.stragglers) if known and same_round else ()
    told = {(unit.id, unit.controller) for unit in called}
    fresh = (unit for unit in (*shown.players_due, *shown.stragglers) if (unit.id, unit.controller) not in told)
    players = (
        player
        for unit in fresh
        for player in (
            unit.controller,
            *(() if isinstance(unit, CrewSlotView) else (*unit.deputies, *shown.game.units.crew_due(unit))),
        )
        if player and player not in shown.away
    )
    return tuple(dict.fromkeys((*(() if shown.players_due and not shown.deserted else shown.gm_pings), *players)))[:100]


def _bars(view: View) -> list[str]:
    """Return the health bars of the units still fighting, a line for each zone."""
    standing = [unit for unit in view.units if unit.fighting]
    if not 0 < len(standing) <= BARS_IN_A_NOTICE:
        return []
    by_zone = {f"📍 {escape(z.name)} · ": [u for u in standing if u.place == z.name] for z in view.zones}
    groups = by_zone or {"": standing}
    return [
        head + dotted(*(unbroken(f"{bold(u.name)} {bar(u.band)}") for u in units))
        for head, units in groups.items()
        if units
    ]


def _why_halted(t: Translator, view: View) -> str:
    """Return why automatic NPCs are waiting for the GM."""
    if unopposed(view.units):
        return t("Only one side is in the fight, so automatic play waits for another to join.")
    return t("Nobody acted for a whole round, so automatic play waits until someone does.")


def turn_notice(t: Translator, shown: FightView, known: FightView | None = None) -> Post:
    """Return the turn notice. It repeats what players need from the tracker. `known` is the last notice's view."""
    view, pings = shown.view, _pings(shown, known)
    if shown.stage == "players":
        call = shown.game.turns.call(t, names(t, shown.players_due), len(shown.players_due))
    elif shown.stage == "npcs":
        call = t("Over to the GM for {names}", names=names(t, view.waiting))
    else:
        call = t("Round {round} is ready for the GM", round=view.round)
    hampered = {unit.id: unit for unit in (*(shown.players_due or view.waiting), *shown.stragglers)}.values()
    head = f"🏁 {waiting_line(t, shown)}" if shown.decided else f"▶️ {call}"
    text = lines(
        " ".join((head, *map(mention, pings))),
        unordered_line(t, shown),
        small(_why_halted(t, view)) if shown.stage == "npcs" and shown.npcs_wait and not shown.decided else "",
        list(filter(None, (warning_line(t, shown.game, unit) for unit in hampered)))[:BARS_IN_A_NOTICE],
        map(small, _bars(view)) if shown.stage == "players" and not shown.decided else "",
        deadline_line(t, shown),
    )
    return with_turn_buttons(t, shown, Post(text, pings=pings))
