"""What waits for a GM: decisions, fights that go no further without them, and wounds."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from bot.core.fight_view import FightView
from bot.features.waiting import buttons
from bot.features.waiting.items import Item, Kind, Place
from bot.narration import absence, changes, hiding, notices, request_notices
from bot.play.requests import Review
from bot.text import markup, terms
from bot.text.post import Button, Style, lines
from bot.text.refusals import explain
from bot.text.translator import Translator
from rules.sheet import Sheet


def of_request(t: Translator, place: Place, shown: FightView, review: Review) -> Item:
    request, fight = review.view, shown.fight
    text = request_notices.request_text(t, shown, request)
    why = buttons.ReasonButton(fight=fight, request=request.id, approve=True)
    if request.is_note:
        return Item(Kind.NOTE, place, text, (Button(t("Narrate"), why.id, "primary"),), review)
    refuse = Button(request_notices.refuse_label(t, request), replace(why, approve=False).id)
    if obstacle := review.preview.obstacle:
        return Item(Kind.REQUEST, place, lines(text, f"⛔ {explain(t, obstacle)}"), (refuse,), review)
    style: Style = "danger" if request.personal or changes.deletes(request.effect or ()) else "success"
    approval = buttons.DeskApproveButton(fight=fight, request=request.id, effect=review.fingerprint)
    kind = Kind.DEATH if request.personal else Kind.REQUEST
    return Item(kind, place, text, (Button(t("Approve"), approval.id, style), refuse), review)


def _cut_off(t: Translator, place: Place, shown: FightView) -> Item:
    problem = t(
        "The bot cannot post there. In a private thread, mention the bot to add it; unlock a locked one; "
        "else check its permissions."
    )
    if shown.trouble == "gone":
        number = str(shown.fight)
        advice = t("Type `/campaign link fight:#{number}` in the channel where it should go on.", number=number)
        problem = f"{notices.no_channel(t, place.channel)} {advice}"
    end = Button(t("End the fight"), buttons.DeskAbandonButton(fight=shown.fight).id, "danger")
    return Item(Kind.CUT_OFF, place, f"🚧 {problem}", (end,) if shown.can_end else ())


def _running(t: Translator, place: Place, shown: FightView) -> Iterator[Item]:
    fight, moment, line = shown.fight, shown.view.moment, notices.waiting_line(t, shown)
    if hidden := hiding.hidden_contenders(shown):
        ambush = buttons.DeskAmbushButton(fight=fight, moment=moment, hidden=hiding.checksum(hidden), reveal=True)
        reveal = Button(t("Reveal"), ambush.id, "primary")
        end = Button(t("End it anyway"), replace(ambush, reveal=False).id, "danger")
        yield Item(Kind.AMBUSH, place, hiding.reminder(t, hidden), (reveal, end) if shown.can_end else (reveal,))
    elif shown.decided:
        end = Button(t("End the fight"), buttons.DeskEndButton(fight=fight, moment=moment).id, "danger")
        yield Item(Kind.ROUND, place, lines(f"🏁 {line}", ending_warning(t, shown)), (end,) if shown.can_end else ())
    elif shown.stage != "players":
        go = Button(shown.game.turns.run_label(t), buttons.DeskRunNpcsButton(fight=fight, moment=moment).id, "success")
        if shown.stage == "ready":
            go = Button(t("Next round"), buttons.DeskNextRoundButton(fight=fight, moment=moment).id, "success")
        yield Item(Kind.ROUND, place, markup.dotted(f"▶️ {line}", notices.unordered_line(t, shown)), (go,))
    elif shown.deserted:
        advice = t("Their players are away. `/round next force:True` goes on without them, and `/init end` ends it.")
        yield Item(Kind.ROUND, place, lines(f"💤 {line}", markup.small(advice)))


def ending_warning(t: Translator, shown: FightView) -> str:
    dying = shown.can_end and any(request.kind == "death" for request in shown.view.requests)
    return markup.small(t("Ending the fight approves the deaths of NPCs.")) if dying else ""


def of_fight(t: Translator, place: Place, shown: FightView) -> Iterator[Item]:
    """Yield what a fight needs from a GM, apart from its requests."""
    for unit in shown.missing:
        yield Item(Kind.ABSENCE, place, absence.text(t, unit), absence.buttons(t, shown.fight, unit))
    if shown.trouble:
        yield _cut_off(t, place, shown)
    elif shown.view.phase == "lobby" and not shown.view.private:
        begin = Button(t("Begin"), buttons.DeskBeginButton(fight=shown.fight).id)
        yield Item(Kind.LOBBY, place, "⏳ " + notices.waiting_line(t, shown), (begin,) if shown.can_begin else ())
    elif shown.view.phase == "running" and not (shown.view.duel and shown.decided):
        yield from _running(t, place, shown)


def of_wound(t: Translator, place: Place, number: int, sheet: Sheet) -> Item:
    grave = sheet.wound == "grave" and not sheet.treated
    since = sheet.wounded_at and t("untreated since {date}", date=markup.timestamp(sheet.wounded_at, "D"))
    state = markup.dotted(
        markup.bold(sheet.name),
        terms.term(t, t.words.wounds, sheet.wound) if sheet.wound else terms.status(t, sheet.KIND, sheet.status),
        t("{hp}/{max} HP", hp=t.number(sheet.hp), max=sheet.max_hp),
        not sheet.treated
        and sheet.care_needed
        and t.pair(t("care needed"), terms.term(t, t.words.care, sheet.care_needed)),
        t("treated, but not fully healed") if sheet.treated else since,
    )
    wound = buttons.TreatButton(campaign=place.campaign.id, sheet=number, hp=sheet.hp, wounded_at=sheet.wounded_at or 0)
    treat = Button(t("Repair") if sheet.needs_repair else t("Treat"), wound.id, "success")
    die = Button(t("Dies of wounds"), buttons.AskToLetDieButton(**asdict(wound)).id, "danger")
    text = f"{'🔧' if sheet.needs_repair else '🩹'} {state}"
    return Item(Kind.GRAVE_WOUND, place, text, (treat, die)) if grave else Item(Kind.WOUND, place, text, (treat,))
