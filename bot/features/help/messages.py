"""`/help` and `/inbox`: answers for who you are and where the fight stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.messages import abilities, notices
from bot.core.messages.buttons import JoinButton, ShowOrdersButton
from bot.core.messages.notices import FightView
from bot.core.messages.telling import status
from bot.features.fights.messages import next_in_lobby
from bot.features.help import tips
from bot.features.scenes.messages import opener, saved_picker
from bot.features.sheets.messages import SamplesButton
from bot.text import markup, terms
from bot.text.button_ids import ButtonId, PageButton
from bot.text.paging import paged
from bot.text.post import MENU, Button, Picker, Post, Rows, lines, row
from bot.text.translator import N_, Translator
from rules.encounter import Unit
from rules.event_types import OrdersSet
from rules.repertoire import Repertoire
from rules.scenes import Scene


class InboxPage(PageButton, verb="inbox"): ...


class CommandsButton(ButtonId, verb="commands"): ...


class HelpButton(ButtonId, verb="help"): ...


class SayButton(ButtonId, verb="open-say"): ...


@dataclass(frozen=True)
class Situation:
    shown: FightView
    gm: bool
    own: Sequence[int]  # the reader's units
    due: Sequence[int]  # those that the fight waits for, a GM's NPCs included
    can: Sequence[tuple[Unit, Repertoire]] = ()  # for the first few of both
    user: int | None = None
    lent: Sequence[str] = ()  # the reader's living characters that a GM has handed to someone else


def _last_chance(t: Translator, shown: FightView, unit: int) -> tuple[str, Button | None]:
    request = next((r for r in shown.view.requests if r.kind == "death" and r.unit.id == unit), None)
    return shown.game.last_words(t, shown.fight, shown.view, request) if request else ("", None)


def _of_unit(t: Translator, shown: FightView, unit: Unit, can: Repertoire) -> tuple[list[str], Button | None]:
    name, seen = markup.bold(unit.name), shown.view.unit(unit.id)
    state, button = "", None
    if unit.status == "dying":
        words, button = _last_chance(t, shown, unit.id)
        state = lines("⚖️ " + t("{unit}'s fate is in the GM's hands.", unit=name), words)
        state += "\n" + (
            t("{action} now, or wait for the GM.", action=button.label) if button else t("Wait for the GM.")
        )
    elif not unit.able and seen:
        state = markup.dotted(
            name, status(t, seen), *shown.game.remains(t, seen) if unit.status == "dead" else shown.game.marks(t, seen)
        )
    verbs = abilities.verbs(t, shown.game, can)
    told = [
        state,
        notices.plight(t, shown.game, seen) if seen else "",
        verbs and t("{unit} can now: {actions}", unit=name, actions=verbs),
    ]
    return [*told, *abilities.why_not(t, shown.game, unit, can)], button


def what_now(t: Translator, situation: Situation) -> tuple[str, Rows]:
    """What the reader can do at this moment, and the buttons for it."""
    now, buttons = _next_move(t, situation)
    shown = situation.shown
    requests = [request for request in shown.view.requests if request.kind != "mishap"]
    if not (situation.gm and requests):
        return now, buttons
    first = min(requests, key=lambda request: (not request.personal, request.kind != "death"))
    ending_kills = shown.view.phase == "running" and shown.decided and shown.can_end and first.kind == "death"
    # Other requests may be told on the same page, so the buttons say which they decide.
    message = N_("{unit}'s death") if first.kind == "death" else N_("request for {unit}")
    matter = t(message, unit=first.unit.name)
    verdicts = (replace(each, label=t.pair(each.label, matter)) for each in notices.verdicts(t, shown.fight, first))
    text = lines(
        notices.request_text(t, shown, first),
        f"{notices.undecided(t, len(requests))} · `/gm desk`" if len(requests) > 1 else "",
        now,
        markup.small(t("Ending the fight approves the deaths of NPCs.")) if ending_kills else "",
    )
    return text, row(*verdicts) + buttons


def _next_move(t: Translator, situation: Situation) -> tuple[str, Rows]:
    shown, view = situation.shown, situation.shown.view
    buttons, join = notices.buttons(t, shown), Button(t("Join"), JoinButton(fight=shown.fight).id, "primary")
    if view.phase == "ended":
        return t("This fight is over."), ()
    if view.phase == "lobby" and situation.gm:
        return next_in_lobby(t, shown)
    if any(request.kind == "join" and request.asker == situation.user for request in view.requests) and all(
        unit.status == "dead" for unit in shown.own
    ):
        return "⏳ " + t("Your request to join waits for the GM."), ()
    if situation.lent and not situation.gm and all(unit.status == "dead" for unit in shown.own):
        lent = terms.show(t, "names", list(situation.lent))
        return lines(t("Someone else plays {names} for now.", names=lent), "⏳ " + notices.waiting_line(t, shown)), ()
    if not (situation.own or situation.gm):
        return t("Click Join to take part. If you have no sheet, it makes one."), row(join)
    units = [_of_unit(t, shown, unit, can) for unit, can in situation.can]
    told, urgent = lines(*(text for text, _ in units)), row(*(button for _, button in units))
    if view.phase == "camp":
        return told, urgent
    if view.phase == "lobby" and any(unit.able for unit in shown.own):
        return t("You are in, and will be pinged when it is your move. Until then, you can post in character."), row(
            _say(t)
        )
    if situation.gm and shown.decided:
        return "🏁 " + notices.waiting_line(t, shown), urgent + buttons
    if shown.decided and any(unit.able for unit in shown.own) and all(unit.status != "dying" for unit in shown.own):
        won = "🏁 " + notices.waiting_line(t, shown)
        return lines(won, t("Until then, you can post in character.")), row(_say(t), notices.more(t, shown.fight))
    if due := [unit for unit in view.waiting if unit.id in situation.due]:
        call = shown.game.call(t, notices.names(t, due), len(due))
        at_once = t("{button} makes their moves for you.", button=markup.bold(shown.game.run_label(t)))
        how = (at_once, told) if situation.gm and shown.stage == "npcs" else (told, shown.game.advice(t))
        return lines(f"▶️ {call}", how, notices.deadline_line(t, shown)), urgent + buttons
    waiting, own = "⏳ " + notices.waiting_line(t, shown), [unit for unit in view.units if unit.id in situation.own]
    more = (
        notices.more(t, shown.fight)
        if view.phase == "running" and any(can.offers for _, can in situation.can)
        else None
    )
    if situation.gm and shown.stage == "ready":
        return lines(waiting, told), urgent + buttons
    if own and all(unit.status == "dead" for unit in own):
        return lines(told, t("To play on, make a new character: click Join."), waiting), row(join, more)
    able = any(unit.able and unit.controller == situation.user for unit in own)
    ahead = t("`/orders set` posts your next move ahead, so that nobody waits for you.") if able else ""
    return lines(told, waiting, ahead), urgent + row(more)


def _say(t: Translator) -> Button:
    return Button(t("Post in character"), SayButton().id, "primary")


def _help(t: Translator, now: str, buttons: Rows, few: Sequence[str]) -> Post:
    text = "\n\n".join(filter(None, (now, lines(map(t, few)))))
    return Post(text, buttons + row(Button(t("More commands"), CommandsButton().id)), title=t("What you can do"))


def help_in_fight(t: Translator, situation: Situation) -> Post:
    now, buttons = what_now(t, situation)
    few = tips.in_fight(situation.shown, gm=situation.gm, due=bool(situation.due))
    return _help(t, now, buttons, few)


def help_at_rest(
    t: Translator, scenes: Sequence[Scene], saved: Sequence[str], decisions: int, *, campaign: bool, gm: bool
) -> Post:
    if campaign and not gm:
        return _help(t, t("There is no fight here just now."), (), tips.PLAYER_AT_REST)
    openers = row(*(opener(t, scene) for scene in scenes[: notices.IN_A_ROW]))
    ready = t("Click a ready scene to open it in this channel, with its zones and NPCs.") if scenes else ""
    if gm:
        samples = row(Button(t("Load sample NPCs"), SamplesButton().id))
        now = lines(f"⚖️ {notices.undecided(t, decisions)}" if decisions else "", ready)
        desk = row(notices.open_desk(t) if decisions else None)
        return replace(_help(t, now, desk + openers + samples, tips.GM_AT_REST), picker=saved_picker(t, saved))
    now = lines(
        t("Roundkeeper runs play-by-post combat for {games}.", games=t.listed(t.words.games.values())),
        t("To be the GM here, open a fight. Nothing else needs setting up."),
        ready,
    )
    return _help(t, now, openers, tips.NO_CAMPAIGN)


def commands(t: Translator, *, gm: bool) -> Post:
    groups = tips.FOR_ALL | (tips.FOR_GMS if gm else {})
    blocks = (lines(markup.bold(t(title)), map(t, group)) for title, group in groups.items())
    return Post("\n\n".join(blocks), row(Button(t("Back"), HelpButton().id)), title=t("More commands"))


def inbox_entry(
    t: Translator, shown: FightView, channel: int | None, campaign: str, user: int, since: int | None, *, gm: bool
) -> Post | None:
    """With the buttons that answer it. None when nothing there is the reader's to do."""
    view = shown.view
    own = [
        unit
        for unit in view.waiting
        if unit.controller == user and not isinstance(unit, notices.PostView) and not shown.decided
    ]
    planned = [
        u for u in view.units if u.controller == user and any(not plan.read(OrdersSet).standing for plan in u.orders)
    ]
    due = {(unit.id, unit.post) for unit in view.waiting if isinstance(unit, notices.PostView)}
    wings = [
        t("orders for {unit}'s {post}", unit=markup.bold(unit.name), post=terms.term(t, t.words.parts, post))
        for unit in view.units
        for post in unit.idle_posts
        if unit.crew.get(post, unit.controller) == user
        and (post in unit.crew or not unit.able or (unit.id, post) in due)
        and not shown.decided
    ]
    chances = [(u, b) for u in view.units if u.controller == user and (b := _last_chance(t, shown, u.id)[1])]
    runs = gm and view.phase != "camp" and (shown.stage != "players" or shown.decided or shown.deserted)
    decisions = len(view.requests) + len(shown.missing) if gm else 0
    matters = markup.dotted(
        own and t("your move with {names}", names=notices.names(t, own)),
        *wings,
        misaimed := notices.misaimed_line(t, shown),
        *(t.pair(markup.bold(u.name), t("{action} now, or wait for the GM.", action=b.label)) for u, b in chances),
        runs and notices.waiting_line(t, shown),
        decisions and notices.undecided(t, decisions),
        planned and "📋 " + t("a move is posted ahead for {names}", names=notices.names(t, planned)),
    )
    if not matters:
        return None
    place = markup.channel(channel) if channel else t("Between fights")
    where = markup.dotted(markup.escape(campaign), markup.escape(view.name), since and markup.timestamp(since))
    text = lines(markup.dotted(place, matters), markup.small(where), notices.deadline_line(t, shown))
    moves = (
        notices.buttons(t, shown)
        if own or runs
        else row(*shown.game.buttons(t, shown.fight, view))
        if wings or misaimed
        else ()
    )
    plans = [
        Button(t("{unit}'s plan", unit=u.name), ShowOrdersButton(fight=shown.fight, unit=u.id).id) for u in planned
    ]
    return Post(
        text,
        row(*[button for _, button in chances][:4]) + moves,
        picker=Picker(t("Read, change or withdraw a plan"), tuple(plans[:MENU])) if plans else None,
    )


def inbox(t: Translator, entries: Sequence[Post], page: int) -> Post:
    """With several fights, a button would not say which it is for."""
    blocks = [entry.text for entry in entries] or ["☕ " + t("Nothing waits on you.")]
    post = paged(t("Waiting on you"), blocks, InboxPage, page)
    pickers = [entry.picker for entry in entries if entry.picker]
    plans = tuple(choice for picker in pickers for choice in picker.choices)[:MENU]
    post = replace(post, picker=replace(pickers[0], choices=plans)) if pickers else post
    return replace(post, rows=entries[0].rows) if len(entries) == 1 else post
