"""`/help`: an answer for who you are and where the fight stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.fight_view import FightView
from bot.core.messages.buttons import JoinButton, open_desk, say_button
from bot.core.messages.telling import status
from bot.features.fights.messages import next_in_lobby
from bot.features.game_files.messages import OwnGameButton
from bot.features.help import tips
from bot.features.scenes.messages import open_button, saved_picker
from bot.features.sheets.messages import SamplesButton
from bot.features.waiting.for_gms import ending_warning
from bot.features.waiting.for_players import last_chance
from bot.features.waiting.items import DECISIONS, Item, Kind, by_place, in_short
from bot.narration import abilities, notices
from bot.storage.records import Campaign
from bot.text import markup, terms
from bot.text.button_ids import ButtonId
from bot.text.post import Button, Post, Rows, lines, row
from bot.text.translator import N_, Translator
from rules.encounter import Unit
from rules.repertoire import Repertoire
from rules.roster.scenes import Scene

DECISION_ROOM = 700  # characters; a longer decision is read on the desk
PLACES, PHRASES = 3, 4  # the most places listed under `/help`, and phrases for each
_TOLD_BY_THE_FIGHT = (Kind.MOVE, Kind.LAST_CHANCE, Kind.ROUND, Kind.LOBBY)


class CommandsButton(ButtonId, verb="commands"): ...


class HelpButton(ButtonId, verb="help"): ...


@dataclass(frozen=True)
class Situation:
    shown: FightView
    gm: bool
    own: Sequence[int]  # the reader's units
    due: Sequence[int]  # those that the fight waits for, a GM's NPCs included
    can: Sequence[tuple[Unit, Repertoire]] = ()  # what the first few of those units can do
    user: int | None = None
    lent: Sequence[str] = ()  # the reader's living characters that a GM has handed to someone else


def _unit_summary(t: Translator, shown: FightView, unit: Unit, can: Repertoire) -> tuple[list[str], Button | None]:
    name, seen = markup.bold(unit.name), shown.view.unit(unit.id)
    state, button = "", None
    if unit.status == "dying":
        words, button = last_chance(t, shown, unit.id)
        advice = t("{action} now, or wait for the GM.", action=button.label) if button else t("Wait for the GM.")
        state = lines("⚖️ " + t("{unit}'s fate is in the GM's hands.", unit=name), words, advice)
    elif not unit.able and seen:
        state = markup.dotted(name, status(t, seen), *shown.game.marks(t, seen))
    verbs = abilities.verbs(t, shown.game, can)
    told = [
        state,
        notices.warning_line(t, shown.game, seen) if seen else "",
        verbs and t("{unit} can now: {actions}", unit=name, actions=verbs),
    ]
    return [*told, *abilities.why_not(t, unit, can)], button


def _first_decision(t: Translator, waiting: Sequence[Item]) -> tuple[Item | None, list[Button]]:
    """Return this channel's most urgent decision, if it is short enough to be read whole, and its buttons."""
    decisions = [(i, i.review.request) for i in waiting if i.kind in DECISIONS and i.review and i.asked_here]
    item, request = min(decisions, key=lambda pair: (pair[0].kind, pair[1].kind != "death"), default=(None, None))
    if not (item and request) or markup.size(item.text) > DECISION_ROOM:
        return None, []
    # Other requests may be told on the same page, so the buttons say which they decide.
    matter = t(N_("{unit}'s death") if request.kind == "death" else N_("request for {unit}"), unit=request.unit.name)
    return item, [replace(button, label=t.pair(button.label, matter)) for button in item.buttons]


def with_what_waits(t: Translator, waiting: Sequence[Item], now: str, buttons: Rows, fight: int | None) -> Post:
    """Return `now`, which tells how this channel's `fight` stands, with all else that waits for the reader."""
    away = [item for item in waiting if item.kind is Kind.AWAY]
    decision, verdicts = _first_decision(t, waiting)
    rest = [
        item
        for item in waiting
        if item is not decision
        and item.kind not in (Kind.AWAY, Kind.PLAN)
        and not (item.place.fight and item.place.fight.id == fight and item.kind in _TOLD_BY_THE_FIGHT)
    ]
    groups = by_place(rest)
    listed = [markup.dotted(group[0].place.label(t), *in_short(t, group)[:PHRASES]) for group in groups[:PLACES]]
    if len(groups) > PLACES:
        listed.append(t("`/inbox` has the rest."))
    also = lines(markup.bold(t("Also waiting on you")), listed) if listed else ""
    desk = open_desk(t) if any(item.for_gm for item in rest) else None
    text = "\n\n".join(filter(None, (lines((item.text for item in (*away, decision) if item), now), also)))
    asked = next((item.buttons for item in rest if item.kind is Kind.QUESTION), ())
    return Post(text, row(*(button for item in away for button in item.buttons), *verdicts, *asked, desk) + buttons)


def what_now(t: Translator, situation: Situation | None, waiting: Sequence[Item]) -> Post:
    """Return what the reader can do at this moment, and the buttons for it."""
    now, buttons = _next_move(t, situation) if situation else ("", ())
    return with_what_waits(t, waiting, now, buttons, situation.shown.fight if situation else None)


def _next_move(t: Translator, situation: Situation) -> tuple[str, Rows]:
    shown, view = situation.shown, situation.shown.view
    buttons, join = notices.buttons(t, shown), Button(t("Join"), JoinButton(fight=shown.fight).id, "primary")
    if view.phase == "ended":
        return t("This fight is over."), ()
    if view.phase == "lobby" and situation.gm:
        return next_in_lobby(t, shown)
    none_alive = all(unit.status == "dead" for unit in shown.own)
    if none_alive and any(request.kind == "join" and request.asker == situation.user for request in view.requests):
        return "⏳ " + t("Your request to join waits for the GM."), ()
    if situation.lent and not situation.gm and none_alive:
        lent = terms.show(t, "names", list(situation.lent))
        return lines(t("Someone else plays {names} for now.", names=lent), "⏳ " + notices.waiting_line(t, shown)), ()
    if not (situation.own or situation.gm):
        return t("Click Join to take part. If you have no sheet, it makes one."), row(join)
    units = [_unit_summary(t, shown, unit, can) for unit, can in situation.can]
    told, urgent = lines(*(text for text, _ in units)), row(*(button for _, button in units))
    if view.phase == "camp":
        return told, urgent
    if view.phase == "lobby" and any(unit.able for unit in shown.own):
        return t(notices.IN_THE_LOBBY), row(say_button(t))
    if situation.gm and shown.decided:
        return lines("🏁 " + notices.waiting_line(t, shown), ending_warning(t, shown)), urgent + buttons
    if shown.decided and any(unit.able for unit in shown.own) and all(unit.status != "dying" for unit in shown.own):
        won = "🏁 " + notices.waiting_line(t, shown)
        return lines(won, t("Until then, you can post in character.")), row(say_button(t), notices.more(t, shown.fight))
    if due := [unit for unit in view.waiting if unit.id in situation.due]:
        call = shown.game.turns.call(t, notices.names(t, due), len(due))
        at_once = t("{button} makes their moves for you.", button=markup.bold(shown.game.turns.run_label(t)))
        how = (at_once, told) if situation.gm and shown.stage == "npcs" else (told, shown.game.turns.advice(t))
        unordered = notices.unordered_line(t, shown) if situation.gm else ""
        return lines(f"▶️ {call}", unordered, how, notices.deadline_line(t, shown)), urgent + buttons
    waiting, own = "⏳ " + notices.waiting_line(t, shown), [unit for unit in view.units if unit.id in situation.own]
    can_act = view.phase == "running" and any(can.offers for _, can in situation.can)
    more = notices.more(t, shown.fight) if can_act else None
    if situation.gm and shown.stage == "ready":
        return lines(waiting, notices.unordered_line(t, shown), told), urgent + buttons
    if own and all(unit.status == "dead" for unit in own):
        return lines(told, t("To play on, make a new character: click Join."), waiting), row(join, more)
    able = any(unit.able and unit.controller == situation.user for unit in own)
    ahead = t("`/orders set` posts your next move ahead, so that nobody waits for you.") if able else ""
    orders = any(unit.idle_slots for unit in own) and not shown.decided
    return lines(told, waiting, ahead), urgent + (buttons if orders else row(more))


def _help(t: Translator, now: Post, few: Sequence[str]) -> Post:
    text = "\n\n".join(filter(None, (now.text, lines(map(t, few)))))
    return Post(text, now.rows + row(Button(t("More commands"), CommandsButton().id)), title=t("What you can do"))


def help_in_fight(t: Translator, situation: Situation, waiting: Sequence[Item]) -> Post:
    few = tips.in_fight(situation.shown, gm=situation.gm, due=bool(situation.due))
    return _help(t, what_now(t, situation, waiting), few)


def help_at_rest(
    t: Translator,
    scenes: Sequence[tuple[str, Scene]],
    saved: Sequence[str],
    waiting: Sequence[Item],
    *,
    campaign: Campaign | None,
    gm: bool,
    own_games: bool,
) -> Post:
    if campaign and not gm:
        now = with_what_waits(t, waiting, t("There is no fight here just now."), (), None)
        return _help(t, now, tips.PLAYER_AT_REST)
    own = Button("📜 " + t("My own game"), OwnGameButton().id) if own_games else None
    openers = row(*(open_button(*each) for each in scenes[: notices.BUTTONS_PER_ROW - 1]), own)
    ready = t("Click a ready scene to open it in this channel, with its zones and NPCs.") if scenes else ""
    if gm:
        samples = row(Button(t("Load sample NPCs"), SamplesButton().id))
        now = with_what_waits(t, waiting, ready, openers + samples, None)
        edit = (tips.EDIT_GAME,) if campaign and any(not file.based_on for file in campaign.games.values()) else ()
        return replace(_help(t, now, (*tips.GM_AT_REST, *edit)), picker=saved_picker(t, saved))
    welcome = lines(
        t("Roundkeeper runs play-by-post combat for {games}.", games=t.listed(t.words.games.values())),
        t("To be the GM here, open a fight. Nothing else needs setting up."),
        ready,
    )
    return _help(t, Post(welcome, openers), tips.NO_CAMPAIGN)


def commands(t: Translator, *, gm: bool) -> Post:
    groups = tips.FOR_ALL | (tips.FOR_GMS if gm else {})
    blocks = (lines(markup.bold(t(title)), map(t, group)) for title, group in groups.items())
    return Post("\n\n".join(blocks), row(Button(t("Back"), HelpButton().id)), title=t("More commands"))
