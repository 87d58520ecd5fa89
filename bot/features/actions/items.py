"""Using an item or an ability by its typed name: in a fight, or as first aid outside one."""

from dataclasses import replace

from bot.core.fight import FightContext, busy_refusal, load_holder
from bot.core.lookup import known_sheets, named_sheets, own_sheet
from bot.core.matching import split
from bot.core.messages import effects
from bot.core.refusals import IsTemplate, WhichUnit
from bot.core.suggestions import Choices, Filled
from bot.core.work import UnitOfWork
from bot.features.actions.messages import NoItems, OnlyInAFight
from bot.play import steps, turns
from bot.storage import fights, sheets
from bot.storage.records import Campaign, SheetRow
from bot.text.markup import bold, dotted, unescaped
from bot.text.post import Post
from rules.actions.effects import hostile
from rules.commands import Batch, Speak, Treat, Use
from rules.encounter import Unit
from rules.gear import Item
from rules.names import fold
from rules.refusals import NoFight


def named(here: FightContext, unit: Unit, typed: str) -> Item:
    if not unit.sheet.items:
        raise NoItems(unit=unit.name)
    item = unit.sheet.item(here.gear(unit, typed, (held.name for held in unit.sheet.items)))
    assert item
    return item


def aimed(here: FightContext, unit: Unit, target: str | None, typed: Use) -> Use:
    item = named(here, unit, typed.item)
    use, harms = replace(typed, unit=unit.id, item=item.name), hostile(item, here.fight.conditions)
    return use.aimed_at(*here.named_ids(target, besides=unit.id if harms else None)) if target else use


async def use(work: UnitOfWork, unit: str | None, target: str | None, typed: Use) -> Post | None:
    """Use an item. `typed` has the item's name as it was typed, and no units yet."""
    if fight := await fights.running(work.db, work.caller.channel):
        here = FightContext(work, fight)
        action = aimed(here, here.actor(unit), target, typed)
        if fight.state.phase == "running":
            item = named(here, here.unit(action.unit), action.item)
            on_itself = not (action.target_ids or item.attacks or item.area)
            if on_itself and hostile(item, fight.conditions):
                note = work.t(
                    "With no `target`, {name} is for its own user. If that was not meant, `/undo` it.",
                    name=bold(item.name),
                )
                work.followups.append(Post(f"💡 {note}"))
            if here.game.turns.moves_and_attacks and not item.moves:
                return await turns.take(here, turns.whole_turn(here, replace(action, to=""), action.to))
            return await turns.take(here, action)
    else:
        here, action = await _between_fights(work, unit, target, typed)
    if option := next((name for name in ("to", "bonus", "end") if getattr(action, name)), None):
        raise OnlyInAFight(option=option)
    words = [Speak(unit=action.unit, say=action.say)] if action.say.strip() else []
    care = Treat(targets=action.target_ids or (action.unit,), healer=action.unit, item=action.item)
    return await steps.take(here, Batch(commands=(*words, care)) if words else care)


async def _carriers(work: UnitOfWork, campaign: Campaign, unit: str | None) -> list[SheetRow]:
    """Return the sheet named, else those of the caller's living characters that have any item."""
    listing = await known_sheets(work, campaign)
    if unit:
        entry = own_sheet(work, campaign, unit, listing)
        return list((await sheets.load(work.db, campaign, [entry.number])).values())
    own = [sheet.number for sheet in listing if sheet.owner == work.actor and not sheet.dead]
    loaded = await sheets.load(work.db, campaign, own) if own else {}
    return [filed for filed in loaded.values() if filed.sheet.items]


async def _between_fights(
    work: UnitOfWork, unit: str | None, target: str | None, typed: Use
) -> tuple[FightContext, Use]:
    campaign = await work.campaign()
    carriers, listing = await _carriers(work, campaign, unit), await known_sheets(work, campaign)
    matching = [f for f in carriers if any(fold(item.name).startswith(fold(typed.item)) for item in f.sheet.items)]
    carriers = matching or carriers
    if len(carriers) != 1:
        raise WhichUnit(names=[filed.sheet.name for filed in carriers]) if carriers else NoFight()
    names = split(target) if target else ()
    targets = [entry.number for name in names for entry in named_sheets(work, campaign, name, listing)]
    for entry in (entry for entry in listing if entry.number in (carriers[0].number, *targets)):
        if not entry.lasting:
            raise IsTemplate(name=entry.name)
        if entry.owner is None:
            work.keep_private()
    here = await load_holder(work, campaign, {carriers[0].number, *targets})
    if here.state.phase != "camp":
        raise await busy_refusal(work, carriers[0])
    healer = here.unit(carriers[0].number)
    action = replace(typed, unit=healer.id, item=named(here, healer, typed.item).name)
    return here, action.aimed_at(*targets) if targets else action


async def suggest(work: UnitOfWork, filled: Filled) -> Choices:
    """Suggest items with what each does. In a fight, leave out those that the unit's next move could not use."""
    fight = await fights.running(work.db, work.caller.channel)
    if fight and fight.state.phase == "running":
        here = FightContext(work, fight)
        unit = here.actor(filled.get("unit"))
        names = [offer.action.item for offer in here.usable(unit) if isinstance(offer.action, Use)]
        items = [item for item in unit.sheet.items if item.name in names]
    else:
        carriers = await _carriers(work, await work.campaign(), filled.get("unit"))
        items = [item for filed in carriers for item in filed.sheet.items if item.heal and not item.when]
    return [(item.name, dotted(item.name, unescaped(effects.sentence(work.t, item)))) for item in items]
