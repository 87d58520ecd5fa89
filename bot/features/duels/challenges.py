"""Making a challenge, and what becomes of it. None of its steps can be undone: it is withdrawn instead."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from bot.core import lookup, pacing
from bot.core.fight import FightContext, at_rest, busy_refusal, load_fight, load_holder
from bot.core.matching import pick
from bot.core.messages.settings import DUELS
from bot.core.refusals import CannotRead, NoCampaign, NotYourSheet, UnknownName, WhichUnit
from bot.core.work import UnitOfWork
from bot.features.duels import messages, opening
from bot.features.sheets.messages import card
from bot.narration.events import Challenged, ChallengeEnded
from bot.narration.narration import narrate
from bot.play import publishing, steps
from bot.storage import fights, sheets
from bot.storage.records import NOBODY, Campaign, Record, SheetRow
from bot.text.markup import bold, mention, small
from bot.text.post import Post, lines
from bot.text.refusals import with_returned_prose
from rules import actions
from rules.commands import SetOrders
from rules.encounter.duels import TIME_ALLOWED, Challenge, Truce
from rules.event_types import WordsReturned
from rules.events import Event, Who
from rules.refusals import NoFight

DAY = 86400
TRUCES = {"declined": 7 * DAY, "withdrawn": DAY, "expired": 3 * DAY}  # before the same player is challenged again
UNASKED_EVERY = 7 * DAY  # where duels are open


async def challengers(work: UnitOfWork, campaign: Campaign, typed: str | None) -> list[SheetRow]:
    """Return the caller's sheet of that name, or else all their living ones."""
    listing = await lookup.known_sheets(work, campaign)
    own = [lookup.named_sheet(work, campaign, typed, listing)] if typed else [s for s in listing if not s.dead]
    if typed and own[0].owner != work.actor:
        raise NotYourSheet(name=own[0].name)
    return [*(await sheets.load(work.db, campaign, [s.number for s in own if s.owner == work.actor])).values()]


async def meeting(work: UnitOfWork, unit: str | None, target: str) -> tuple[FightContext, str, str]:
    """Return the camp with the caller's character and the target in it, and their names. Or refuse the challenge."""
    try:
        campaign = await work.campaign()
    except NoCampaign:
        raise NoFight() from None
    if DUELS.of(campaign.options.at(work.caller.channel).settings) == "off":
        raise messages.DuelsOff()
    characters = [sheet for sheet in await lookup.known_sheets(work, campaign) if sheet.owner is not None]
    try:
        named = pick(target, characters, lambda sheet: sheet.name)
    except UnknownName:
        raise NoFight() from None
    if named.owner == work.actor:
        raise messages.OwnCharacter(name=named.name)
    foe = (await sheets.load(work.db, campaign, [named.number]))[named.number]
    own = await challengers(work, campaign, unit)
    own = [each for each in own if (each.sheet.KIND, each.sheet.system) == (foe.sheet.KIND, foe.sheet.system)]
    if len(own := [each for each in own if not each.encounter] or own[:1]) != 1:
        raise WhichUnit(names=[each.sheet.name for each in own]) if own else messages.NoChallenger(name=named.name)
    for filed in (*own, foe):
        if filed.encounter:
            raise await busy_refusal(work, filed)
        actions.require_able(at_rest(work, campaign, filed))
    if foe.sheet.game_file and not foe.sheet.file.attack.results:
        raise messages.NoRulesForADuel()
    return await load_holder(work, campaign, [own[0].number, foe.number]), own[0].sheet.name, named.name


def _checksum(filed: Iterable[SheetRow]) -> int:
    """Return a number for all that the sheets are made of, whose they are, and the rules that they play by."""
    held = sorted(
        (
            f.number,
            f.sheet.owner,
            bool(f.sheet.death),
            ascii(f.sheet.parts()),
            f.sheet.game_file and f.sheet.file.digest,
        )
        for f in filed
    )
    return zlib.crc32(ascii(held).encode())


async def _truces(work: UnitOfWork, campaign: Campaign, challenge: Challenge) -> list[Truce]:
    """Return the truces that hold between its players. Refuse it if either has a challenge in the way."""
    (by,), (to,), found = challenge.by.players, challenge.to.players, list[Truce]()
    for camp in await fights.camps(work.db, campaign.id):
        for other in camp.state.challenges:
            if by in other.by.players:
                raise messages.OneChallenge(name=other.to.name)
            if by in other.to.players and to in other.by.players:
                raise messages.ChallengedByThem(name=other.by.name)
        found += (truce for truce in camp.state.truces if (truce.by, truce.to) == (by, to) and truce.until > work.now)
    return found


async def _store(
    camp: FightContext, challenges: Iterable[Challenge], events: Iterable[Event], truce: Truce | None = None
) -> FightContext:
    state, work = camp.fight.state, camp.work
    truces = (*(each for each in state.truces if each.until > work.now), *filter(None, [truce]))
    challenges = tuple(challenges)
    state = replace(
        state, challenges=challenges, truces=truces, serial=max([state.serial, *(c.id for c in challenges)])
    )
    await steps.write(camp, state, Record(events=tuple(events)), camp.fight.shows)
    return await load_fight(work, camp.fight.id)


async def challenge(camp: FightContext, first_move: SetOrders) -> Post | None:
    """Challenge the move's target or, where duels are open, begin at once."""
    work, campaign, orders = camp.work, camp.fight.campaign, first_move.orders
    own, foe = camp.unit(first_move.unit), camp.unit(orders.steps[-1].action.target_ids[0])
    by, to = (Who(unit.id, unit.name, "", players=(unit.sheet.owner or 0,)) for unit in (own, foe))
    made = Challenge(id=camp.state.serial + 1, by=by, to=to, orders=orders, sheets=_checksum(camp.filed.values()))
    work.keep_private()
    publishing.check_new(camp, orders.say, own)
    await opening.rehearse(camp, made)
    if campaign.options.away.get(to.players[0], 0) > work.now:
        raise messages.PlayerAway(name=to.name)
    truces = await _truces(work, campaign, made)
    if until := max((truce.until for truce in truces if not truce.may_ask), default=0):
        raise messages.TooSoon(name=to.name, duration=work.t.duration(-(-(until - work.now) // 3600) * 3600))
    if work.caller.shut_out(to.players):
        raise CannotRead(name=to.name)
    unasked = own.sheet.vouched_for and not truces and 2 * foe.sheet.hp > foe.sheet.max_hp
    if DUELS.of(campaign.options.at(work.caller.channel).settings) == "open" and unasked:
        truce = Truce(by.players[0], to.players[0], work.now + UNASKED_EVERY, may_ask=True)
        await opening.open_duel(await _store(camp, camp.state.challenges, (), truce), made)
        return None
    await _store(camp, (*camp.state.challenges, made), [Challenged().about(by, to)])
    t, until = work.games.translator_for(campaign), work.now + TIME_ALLOWED
    text = card(t, camp.presenter, own.sheet).text
    work.say(
        work.caller.channel,
        messages.notice(t, camp.fight.id, made, text, until, vouched=own.sheet.vouched_for),
        camp.fight.id,
    )
    return messages.sent(work.t, camp.fight.id, made)


def _waiting(camp: FightContext, number: int) -> Challenge:
    return next(each for each in camp.state.challenges if each.id == number)


async def shown(camp: FightContext, number: int) -> Post:
    """Return the challenge's notice again, for its target."""
    work, waiting, campaign = camp.work, _waiting(camp, number), camp.fight.campaign
    if work.actor not in waiting.to.players:
        raise messages.NotYourChallenge(name=waiting.to.name)
    filed = await sheets.load(work.db, campaign, [waiting.by.id, waiting.to.id])
    if _checksum(filed.values()) != waiting.sheets:
        await _lapse(camp, waiting, "stale")
        return Post("🧤 " + work.t("This no longer waits for an answer."))
    sheet, key = filed[waiting.by.id].sheet, f"{pacing.CHALLENGE}{number}"
    until = pacing.deadline_at(campaign, key, camp.fight.waits[key]) or work.now
    text = card(work.t, camp.presenter, sheet).text
    return replace(messages.notice(work.t, camp.fight.id, waiting, text, until, vouched=sheet.vouched_for), pings=())


async def _close(camp: FightContext, closed: Challenge, events: Iterable[Event], truce: Truce | None) -> FightContext:
    work = camp.work
    work.say(
        work.caller.channel, messages.settled(work.games.translator_for(camp.fight.campaign), closed), camp.fight.id
    )
    return await _store(camp, (each for each in camp.state.challenges if each is not closed), events, truce)


async def _lapse(camp: FightContext, lapsed: Challenge, how: str) -> None:
    """End a challenge with no duel, hand its prose back, and tell the challenger."""
    work, t, say = camp.work, camp.work.games.translator_for(camp.fight.campaign), lapsed.orders.say
    by, to = (next(iter(who.players), NOBODY) for who in (lapsed.by, lapsed.to))
    ended, pings = ChallengeEnded(how=how).about(lapsed.by, lapsed.to), () if by in (work.actor, NOBODY) else (by,)
    unused = t("A post written ahead for {unit} was not used. `/catchup` has it.", unit=bold(lapsed.by.name))
    told = narrate(t, camp.presenter, camp.sight.reports([ended]))
    text = lines(" ".join((*told, *map(mention, pings))), small(f"✉️ {unused}") if say and pings else "")
    with work.acting_in(pacing.asked_in(camp.fight, lapsed.id)):
        returned = [WordsReturned(say=say).about(lapsed.by)] if say else []
        await _close(camp, lapsed, [ended, *returned], Truce(by, to, work.now + TRUCES[how]) if how in TRUCES else None)
        work.say(work.caller.channel, Post(text, pings=pings), camp.fight.id)


async def expire(camp: FightContext, number: int) -> None:
    await _lapse(camp, _waiting(camp, number), "expired")


async def decline(camp: FightContext, number: int) -> Post | None:
    """Decline the challenge for its target, or withdraw it for its challenger or a GM."""
    work, waiting = camp.work, _waiting(camp, number)
    if not (camp.gm or work.actor in (*waiting.by.players, *waiting.to.players)):
        raise messages.NotYourChallenge(name=waiting.to.name)
    await _lapse(camp, waiting, "declined" if work.actor in waiting.to.players else "withdrawn")
    if work.actor in waiting.by.players:
        return with_returned_prose(Post("✅ " + work.t("Done.")), waiting.orders.say)
    return None


async def accept(camp: FightContext, number: int) -> FightContext | None:
    """Return the duel that opens. If a sheet is not as it was shown, the challenge lapses instead."""
    work, waiting, channel = camp.work, _waiting(camp, number), pacing.asked_in(camp.fight, number)
    if work.actor not in waiting.to.players:
        raise messages.NotYourChallenge(name=waiting.to.name)
    if DUELS.of(camp.fight.campaign.options.at(channel).settings) == "off":
        raise messages.DuelsOff()
    filed = await sheets.load(work.db, camp.fight.campaign, [waiting.by.id, waiting.to.id])
    if not channel or _checksum(filed.values()) != waiting.sheets:
        await _lapse(camp, waiting, "stale")
        return None
    with work.acting_in(channel):
        return await load_fight(work, await opening.open_duel(await _close(camp, waiting, (), None), waiting))
