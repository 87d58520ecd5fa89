"""Opening a fight, and getting into it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.core.fight import FightContext, fight_label, load_fight, require_no_fight
from bot.core.lookup import game_meant, known_sheets, listed_sheets, named_sheet
from bot.core.matching import pick
from bot.core.refusals import GmOnly, NotYourSheet, Stale, WhichUnit
from bot.core.suggestions import MOST, Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.campaigns import service as campaigns
from bot.features.campaigns import styles
from bot.features.duels.messages import choice_of_side
from bot.features.fights import lobbies, messages
from bot.features.scenes import service as scenes
from bot.features.scenes.messages import ReadySceneButton, SavedSceneButton, SceneOfOtherGame
from bot.features.sheets import edits, remarks, stats, submitting
from bot.features.sheets import service as sheets
from bot.features.story import service as story
from bot.narration import hiding, notices
from bot.narration.events import PlaysOnly, Started
from bot.narration.notices import BUTTONS_PER_ROW, no_channel
from bot.play import gms, steps
from bot.storage import campaigns as campaign_rows
from bot.storage import fights
from bot.storage import sheets as sheet_rows
from bot.storage.records import Record, SheetRow, SheetSummary
from bot.text import terms, values
from bot.text.markup import bold, dotted
from bot.text.post import Button, Post, lines
from bot.text.refusals import with_returned_prose
from bot.text.translator import Translator
from rules import limits
from rules.commands import Batch, End, Join, Place, Remove, SetHidden
from rules.encounter import Encounter
from rules.forms import Value
from rules.gear import Weapon
from rules.names import tidy
from rules.refusals import FieldRequired
from rules.roster.drafts import is_draft
from rules.roster.refits import refit
from rules.roster.scenes import SetScene


async def start(
    work: UnitOfWork,
    system: str | None,
    name: str | None,
    *,
    private: bool = False,
    scene: str | ReadySceneButton | SavedSceneButton | None = None,
) -> Post | None:
    """Open a lobby here, with any `scene` in it. A channel with no campaign gets one, run by the caller."""
    caller, title = work.caller, tidy(name or "", limits.NAME)
    await require_no_fight(work)
    covering = await campaign_rows.covering(work.db, caller.scope)
    others = [] if covering else await campaigns.run_by_caller(work)
    asked = (await game_meant(work, covering[0] if covering else None, system)).rules.id if system else None
    last = others[-1].options.system if others else None
    system = asked or (last if last in work.t.words.games else None)  # its own games stay with the other campaign
    campaign = covering[0] if covering else await campaigns.create_here(work, None, system)
    if not caller.runs(campaign):
        raise GmOnly()
    system, staged = system or campaign.options.system, None
    if scene:
        staged = await scenes.find(work, campaign, scene)
        if asked not in (None, staged.system):
            raise SceneOfOtherGame(name=staged.name, system=work.games.of_campaign(campaign, staged.system).rules.name)
        system, title, staged = (
            staged.system,
            title or staged.title,
            await scenes.with_available_sheets(work, campaign, staged),
        )
        campaign = await work.campaign()
    if system != campaign.options.system and (not private or not covering):
        campaign = await campaigns.amend(work, campaign, system=system)
    state: Encounter[Any] = Encounter(system=system, name=title, private=private)
    first = not await fights.any_in(work.db, campaign.id)
    fight = await fights.create(work.db, campaign, caller.channel, caller.user, state, work.now)
    if others and not campaign.options.last_sheet:
        offer = work.t(
            "This channel got a new campaign, {name}. Use one that you already run instead?", name=bold(campaign.name)
        )
        buttons = tuple(
            Button(other.name, messages.AdoptButton(fight=fight.id, campaign=other.id).id) for other in others[-5:]
        )
        work.followups.append(Post(f"📚 {offer}", (buttons,)))
    work.followups += styles.offer(work, campaign) if first else []
    here = FightContext(work, fight)
    started = Record(events=(Started(system=here.game.name, name=title).about(),))
    outcome = await steps.run_rules(here, SetScene(scene=staged) if staged else Batch())
    answer = await steps.store_outcome(here, outcome, before=started)
    if private:
        return lobbies.card(await load_fight(work, fight.id))
    return await _with_next_step(work, fight.id, answer) if staged else answer


async def _with_next_step(work: UnitOfWork, fight: int, answer: Post | None) -> Post:
    t, shown = work.t, (await load_fight(work, fight)).fight_view()
    return Post(
        lines(f"🎬 {messages.lobby_advice(t, shown.view)}", answer.text if answer else ""), notices.buttons(t, shown)
    )


async def fill_lobby(here: FightContext) -> Post:
    """Set the game's ready scene in a lobby that has no zones or NPCs."""
    work, campaign = here.work, here.fight.campaign
    here.require_gm()
    scene = here.presenter.sample_scene(work.games.translator_for(campaign))
    if scene is None:
        raise Stale()
    if here.state.zones or any(unit.controller is None for unit in here.units):
        raise messages.LobbyNotBare()
    scene = await scenes.with_available_sheets(work, campaign, scene)
    entering = (Place(unit=unit.id, to=zone.name) for zone in scene.zones[:1] for unit in here.units)
    answer = await steps.take(await load_fight(work, here.fight.id), Batch(commands=(SetScene(scene=scene), *entering)))
    return await _with_next_step(work, here.fight.id, answer)


async def adopt(here: FightContext, campaign_id: int) -> Post:
    """Move a fight just opened, and its channel, from the campaign made for it to an older one."""
    work, fight = here.work, here.fight
    older = await campaign_rows.by_id(work.db, work.caller.guild, campaign_id)
    if older is None or older.id == fight.campaign.id:
        raise Stale()
    if not (here.gm and work.caller.runs(older)):
        raise GmOnly()
    running = [each for each in await fights.open_in(work.db, fight.campaign.id) if not each.is_camp]
    if fight.campaign.options.last_sheet or fight.campaign.options.games or len(running) > 1:
        raise messages.AlreadyInUse()
    for channel in await campaign_rows.linked_channels(work.db, fight.campaign.id):
        await campaign_rows.link(work.db, channel, older.id)
    await fights.save(work.db, fight, replace(fight, campaign=older))
    await campaign_rows.remove(work.db, fight.campaign.id)
    work.refresh_tracker(fight)
    return Post("🔗 " + work.t("This fight now belongs to {name}.", name=bold(older.name)))


async def own_sheets(here: FightContext) -> list[SheetSummary]:
    """Return the caller's living sheets for this game that are free to join, else one whose refusal will say why."""
    own = [
        sheet
        for sheet in await sheet_rows.listing(here.work.db, here.fight.campaign.id)
        if sheet.owner == here.work.actor and not sheet.dead and here.work.games.system_of(sheet) == here.game.id
    ]
    asked = {request.unit.id for request in here.state.requests if request.kind == "join"}
    present = {unit.id for unit in here.state.units}
    free = [sheet for sheet in own if sheet.encounter is None and sheet.number not in asked | present]
    filed = await sheet_rows.load(here.work.db, here.fight.campaign, [s.number for s in free]) if free[1:] else {}
    standing = [sheet for sheet in free if sheet.number not in filed or filed[sheet.number].sheet.status != "out"]
    return standing or free[:1] or sorted(own, key=lambda sheet: sheet.number not in present)[:1]


async def join(here: FightContext, typed: str | None) -> Post | None:
    """Put the named sheet, by default the caller's only free one, in the fight. A latecomer must ask a GM."""
    if typed:
        known = await known_sheets(here.work, here.fight.campaign)
        number = named_sheet(here.work, here.fight.campaign, typed, known).number
        if any(sheet.owner is None for sheet in known if sheet.number == number):
            here.work.keep_private()
    elif len(own := await own_sheets(here)) == 1:
        number = own[0].number
    else:
        raise messages.WhichSheet(names=[sheet.name for sheet in own]) if own else messages.NoSheet()
    return await enter(here, number)


async def enter(here: FightContext, number: int) -> Post | None:
    """Join with that sheet. For the caller's own draft, offer to submit it instead."""
    work, campaign = here.work, here.fight.campaign
    own = [f for f in (await sheet_rows.load(work.db, campaign, [number])).values() if f.sheet.owner == work.actor]
    offer = await submitting.with_offer(work, campaign, Post(""), own)
    if offer.text:
        return offer
    if own and here.state.duel:
        leaders = {unit.side: unit for unit in reversed(here.units) if unit.fighting}
        return choice_of_side(work.t, here.fight.id, number, [*leaders.values()][::-1][:BUTTONS_PER_ROW])
    if own and here.gm and here.fight.gm != work.actor:
        work.followups.append(messages.offer_to_only_play(work.t, here.fight.id))
    return await steps.take(here, Join(targets=(number,)))


async def only_play(here: FightContext) -> None:
    """Have a GM be only a player in a fight that another runs. No undo gives their powers back."""
    here.require_gm()
    work, fight = here.work, here.fight
    if not any(work.actor in unit.players for unit in here.state.units):
        raise here.no_unit()
    here = FightContext(work, await gms.make_a_player(work, fight, work.caller.user))
    if here.gm:
        raise messages.NoOtherGm()
    await steps.store(here, fight.state, Record(events=(PlaysOnly().about(),)), shows=fight.shows)


def leave_command(here: FightContext, typed: str | None) -> Remove:
    """Return the command that takes the caller's sheet out of a lobby."""
    if here.state.phase != "lobby":
        raise messages.NotALobby()
    own = [here.named(typed)] if typed else [unit for unit in here.units if unit.sheet.owner == here.work.actor]
    if len(own) != 1:
        raise WhichUnit(names=[unit.name for unit in own]) if own else here.no_unit()
    if not here.gm and own[0].sheet.owner != here.work.actor:
        raise NotYourSheet(name=own[0].name)
    return Remove(unit=own[0].id)


def _weapon(t: Translator, typed: Mapping[str, str]) -> dict[str, Value]:
    """Return the form's weapon. Damage and type share an entry, but a form that is still open may have two."""
    given = {"name": typed["weapon"], "damage": typed.get("damage"), "type": typed.get("type")}
    found = values.read(t, Weapon, given)
    dice, _, word = typed.get("damage", "").strip().rpartition(" ")
    return found | {"damage": dice} if dice and terms.damage_type(t, word) == found.get("type") else found


async def join_as_newcomer(here: FightContext, typed: Mapping[str, str]) -> Post | None:
    """Make the caller a sheet from the newcomer's form, join the fight with it, and send any first post."""
    work, form, file = here.work, here.game.sheets[0], here.game.game_file
    blanks = [blank for blank in form.blanks(form.custom_under(file)) if blank.name not in messages.OTHER_ENTRIES]
    given = {blank.name: values.value(work.t, blank, typed[blank.name]) for blank in blanks if blank.name in typed}
    sheet = sheets.blank(here.game, form, given | stats.read(work.t, form, file, typed.get("stats", "")), work.actor)
    said: list[str] = []
    own_damage = typed.get("damage", "").strip() not in ("", here.presenter.starter(work.t).get("damage"))
    if own_damage or any(typed.get(name, "").strip() for name in ("weapon", "type")):
        if not typed.get("weapon", "").strip():
            raise FieldRequired(field="weapon")
        sheet = refit(sheet, edits.add(work.t, sheet, Weapon.KIND, _weapon(work.t, typed)))
        said = await sheets.gear_warnings(work, here.fight.campaign, sheet, sheet.weapons[-1])
    numbers = await sheets.store_new(work, here.fight.campaign, [sheet])
    reply = await enter(await load_fight(work, here.fight.id), numbers[0])
    if reply and not here.gm and is_draft(sheet, here.fight.campaign.options.settings):
        return with_returned_prose(replace(reply, text=lines(reply.text, said)), typed.get("say", ""))
    if typed.get("say", "").strip():
        await story.say(work, typed["say"], sheet.name)
    return remarks.with_remarks(work, reply, said)


async def add(
    work: UnitOfWork, typed: str, count: int, side: str | None, *, hidden: bool, place: str = ""
) -> Post | None:
    """Add `count` units of each listed sheet to this channel's fight, for a GM."""
    here = await load_fight(work)
    here.require_gm()

    def is_free(filed: SheetRow) -> bool:
        present = any(unit.id == filed.number for unit in here.state.units)
        return not present and filed.encounter is None and work.games.system_of(filed.sheet) == here.game.id

    listed = await listed_sheets(work, here.fight.campaign, typed, is_free)
    side = terms.recognise(work.t, terms.SIDES, side or "")
    joins = (Join(targets=(each.number,), count=count, side=side, hidden=hidden, place=place) for each in listed)
    return await steps.take(here, Batch(commands=tuple(joins)))


def reveal_command(here: FightContext, typed: str | None = None) -> Batch:
    """Return the command that reveals the named units, by default all that are hidden."""
    here.require_gm()
    named = here.named_ids(typed, hidden=True) if typed else [each.id for each in here.units]
    if not (hidden := [each for each in named if here.unit(each).hidden]):
        raise messages.NobodyHidden()
    return Batch(commands=tuple(SetHidden(unit=each, hidden=False) for each in hidden))


async def end_if_won(here: FightContext) -> Post | None:
    """End a fight that looks won, but ask the GM first if it has hidden units, which a public button cannot know."""
    here.require_gm()
    if hiding.hidden_contenders(shown := here.fight_view()):
        here.work.keep_private()
        return messages.ambush_question(here.work.t, shown)
    return await steps.take(here, End())


async def settle_ambush(here: FightContext, button: messages.AmbushButton) -> Post | None:
    """Reveal the hidden units that the button was shown with, or end the fight in spite of them."""
    here.require_gm()
    hidden = hiding.hidden_contenders(here.fight_view())
    if not hidden or hiding.checksum(hidden) != button.hidden:
        raise Stale()
    revealed = Batch(commands=tuple(SetHidden(unit=unit.id, hidden=False) for unit in hidden))
    return await steps.take(here, revealed if button.reveal else End())


async def end(work: UnitOfWork, typed: str | None) -> Post | None:
    """End this channel's fight or, for a GM, the campaign's fight that `typed` names."""
    if not typed:
        return await steps.take(await load_fight(work), End())
    running = [fight for fight in await fights.open_in(work.db, (await work.campaign_as_gm()).id) if not fight.is_camp]
    numbered = [fight for fight in running if typed.strip().lstrip("#") == str(fight.id)]
    fight = numbered[0] if numbered else pick(typed, running, partial(fight_label, work.t))
    return await steps.take(FightContext(work, fight), End())


async def suggest_sheets(work: UnitOfWork, _: Filled) -> Choices:
    return [(sheet.name, sheet.name) for sheet in await own_sheets(await load_fight(work))]


async def suggest_running(work: UnitOfWork, _: Filled) -> Choices:
    running = await fights.open_in(work.db, (await work.campaign_as_gm()).id, limit=4 * MOST)
    return [
        (f"#{f.id}", dotted(fight_label(work.t, f), f.trouble == "gone" and no_channel(work.t, f.channel)))
        for f in running
        if not f.is_camp
    ]
