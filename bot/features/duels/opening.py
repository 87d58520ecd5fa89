"""Opening a duel: an ordinary fight, with the challenger's attack posted ahead."""

from dataclasses import replace
from typing import Any

from bot.core.computing import computed
from bot.core.fight import FightContext, load_fight
from bot.core.refusals import FightRunning
from bot.play import gms, steps
from bot.storage import fights
from bot.storage import steps as step_rows
from bot.storage.records import Record
from rules.commands import Batch, Begin, Join, SetOrders
from rules.dice import RandomDice
from rules.encounter import ENEMY, PARTY, Encounter
from rules.encounter.duels import Challenge, Duel, settings_for
from rules.engine import apply
from rules.event_types import DuelBegun, Joined


def _lobby(camp: FightContext) -> Encounter[Any]:
    return Encounter(system=camp.state.system, duel=Duel())


def _entry(challenge: Challenge) -> Batch:
    by, to, orders = challenge.by.id, challenge.to.id, challenge.orders
    first_move = SetOrders(unit=by, orders=orders, say=orders.say)
    return Batch(commands=(Join(targets=(by,), side=PARTY), Join(targets=(to,), side=ENEMY), first_move))


async def rehearse(camp: FightContext, challenge: Challenge) -> None:
    """Refuse now, to the challenger, whatever would keep the duel from opening."""
    settings, entry = settings_for(camp.fight.campaign.options.at(camp.work.caller.channel).settings), _entry(challenge)
    context = replace(await steps.context(camp, entry), dice=RandomDice(0), settings=settings)
    await computed(apply, camp.game, _lobby(camp), entry, context, small=True)


async def open_duel(camp: FightContext, challenge: Challenge) -> int:
    """Open the duel in the caller's channel, and return its id."""
    work, campaign = camp.work, camp.fight.campaign
    if await fights.running(work.db, work.caller.channel):
        raise FightRunning()
    fight = await fights.create(work.db, campaign, work.caller.channel, camp.fight.gm, _lobby(camp), work.now)
    known_gms = (*campaign.options.gms, *campaign.options.role_gms, *([work.actor] if camp.gm else []))
    for player in (player for who in (challenge.by, challenge.to) for player in who.players if player in known_gms):
        fight = await gms.make_a_player(work, fight, player)
    (challenger,) = challenge.by.players
    name = (
        work.caller.name if challenger == work.actor else (await step_rows.actors(work.db, [camp.fight.id]))[challenger]
    )
    # A step of the challenger's own, so that the post is theirs to edit and to erase.
    with work.acting_as(replace(work.caller, user=challenger, name=name, roles=frozenset())):
        outcome = await steps.run_rules(here := FightContext(work, fight), _entry(challenge))
        unannounced = tuple(event for event in outcome.events if event.kind != Joined.KIND)
        await steps.store_outcome(here, replace(outcome, events=unannounced), answer=False)
    here = await load_fight(work, fight.id)
    begun = Record(events=(DuelBegun().about(*(unit.who for unit in here.state.units)),))
    await steps.store_outcome(here, await steps.run_rules(here, Begin()), before=begun, answer=False)
    return fight.id
