"""The tracker: the state of a fight at a glance, pinned in the channel and shown by `/status`."""

from bot.core.fight_view import FightView
from bot.core.messages import effects
from bot.core.messages.buttons import TrackerPage
from bot.core.messages.presenter import GamePresenter
from bot.core.messages.telling import health, status
from bot.narration import notices, request_notices, zones
from bot.narration.narration import narrate
from bot.text import terms
from bot.text.markup import ROOM, bold, clip, dotted, escape, mention, pages, size, small
from bot.text.paging import page_buttons
from bot.text.post import Post, lines, row
from bot.text.translator import Translator
from rules.encounter import ENEMY, PARTY
from rules.views import UnitView, View

_FOOTER_ROOM = 1100
_SIDES = {PARTY: "🔵", ENEMY: "🟥"}  # shapes differ as well as colours


def _icon(view: View, unit: UnitView) -> str:
    if unit.hidden:
        return "🌫️"
    if not unit.able:
        return {"dead": "☠️", "dying": "🩸"}.get(unit.status, "💤")
    if any(waiting.id == unit.id for waiting in view.waiting):
        return "▶️" if view.turn else "⏳"
    return "✅" if unit.facts.get("declared") else ""


def unit_block(t: Translator, game: GamePresenter, view: View, unit: UnitView) -> str:
    marks = dotted(
        unit.side not in _SIDES and escape(unit.side),
        unit.hidden and t("hidden"),
        status(t, unit),
        *(effects.condition_label(t, unit, condition) for condition in unit.conditions if unit.status != "dead"),
        *(t("dropped: {weapon}", weapon=terms.term(t, t.words.gear, name)) for name in unit.dropped),
        unit.place and f"📍 {escape(unit.place)}",
        *game.marks(t, unit),
    )
    side = _SIDES.get(unit.side, "🔶")
    head = (side, bold(unit.name), _icon(view, unit), health(t, unit.kind, unit.band, unit.facts))
    return lines(" ".join(filter(None, head)), small(marks) if marks else "")


def phase(t: Translator, view: View) -> str:
    ended = t("Over") if view.round or view.units else t("Called off")
    named = {"lobby": t("Private lobby") if view.private else t("Gathering"), "ended": ended}
    return named.get(view.phase) or t("Round {round}", round=view.round)


def title(t: Translator, game: GamePresenter, view: View) -> str:
    clock = game.turns.clock(view) if view.phase == "running" else ""
    return dotted(t("Duel") if view.duel else escape(view.name or game.title), phase(t, view), clock)


def _footer(t: Translator, shown: FightView) -> str:
    if shown.view.phase == "ended":
        return ""
    decisions = sum(not request.deciders for request in shown.view.decisions)
    waiting = clip(notices.waiting_line(t, shown), _FOOTER_ROOM - 200)
    return lines(
        f"⏳ {waiting}",
        f"⚖️ {request_notices.undecided(t, decisions)}" if decisions else "",
        notices.deadline_line(t, shown),
    )


def tracker(t: Translator, shown: FightView, page: int = 0) -> Post:
    """Return one page of the tracker. A crowd takes several, and buttons open the others privately."""
    game, view, footer = shown.game, shown.view, _footer(t, shown)
    nobody = t("Nobody is in this fight.") if view.round or view.phase == "ended" else t("Nobody has joined yet.")
    blocks = [unit_block(t, game, view, unit) for unit in view.units] or [nobody]
    blocks += [f"\n{line}" if not at else line for at, line in enumerate(zones.zone_lines(t, view.zones))]
    texts = pages(blocks, ROOM - size(footer) - size(title(t, game, view)) - 10)
    page = min(page, len(texts) - 1)
    turns = page_buttons(lambda other: TrackerPage(fight=shown.fight, page=other), page, len(texts))
    return Post(
        f"{texts[page]}\n\n{footer}".strip(), notices.buttons(t, shown) + row(*turns), title=title(t, game, view)
    )


def unit_card(t: Translator, game: GamePresenter, view: View, unit: UnitView) -> Post:
    facts = unit.facts
    weapons = [
        dotted(
            terms.term(t, t.words.gear, weapon["name"]),
            weapon["broken"] and t("broken"),
            "ammo" in weapon and t.n("{n} shot left", "{n} shots left", weapon["ammo"]),
        )
        for weapon in facts.get("weapons", ())
    ]
    items = [
        dotted(
            escape(item["name"]),
            "uses" in item and t.n("{n} use left", "{n} uses left", item["uses"]),
            "spent" in item and t("spent for this fight"),
            "ready_in" in item and t("ready in round {round}", round=item["ready_in"]),
        )
        for item in facts.get("items", ())
    ]
    crew = [f"{terms.term(t, t.words.parts, slot)} {mention(player)}" for slot, player in unit.crew.items()]
    player = dotted(mention(unit.controller) if unit.controller else t("the GM"), *crew)
    text = lines(
        unit_block(t, game, view, unit),
        t.pair(t("Played by"), player),
        (f"🗡️ {weapon}" for weapon in weapons),
        (f"🧰 {item}" for item in items),
        narrate(t, game, unit.orders),
    )
    return Post(text)
