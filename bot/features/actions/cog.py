"""`/attack`, `/action` and `/turn`."""

from dataclasses import replace
from typing import Any, ClassVar, Literal

from bot.core import suggestions
from bot.core.assumptions import load_for_button
from bot.core.fight import FightContext
from bot.core.messages.buttons import CloseInButton, LaterButton
from bot.core.work import UnitOfWork
from bot.discord_io.cog import (
    MEANS,
    TARGETS,
    UNIT,
    USUAL,
    BaseCog,
    Option,
    Say,
    on_click,
    public,
    slash,
    with_initiative,
)
from bot.features.actions import items, service
from bot.features.duels import challenges
from bot.play import turns
from bot.text.post import Reply
from rules import commands as c
from rules.commands import NOBODY

END = with_initiative(public("Also end your turn"))
INTENT = public(Option("To damage, or to disarm", choices={"damage": "damage", "disarm": "disarm"}))


class ActionsCog(BaseCog):
    groups: ClassVar = {"action": "Everything a unit can do besides attacking"}

    @slash(
        "attack",
        "Attack a target; with no fight here, challenge a player's character to a duel",
        target=replace(USUAL["target"], suggest=service.suggest_targets),
        weapon=replace(MEANS, suggest=service.suggest_means),
        intent=INTENT,
        to=with_initiative(public(Option("Move there first", suggestions.places))),
        end=END,
    )
    async def attack(
        self,
        work: UnitOfWork,
        target: str,
        weapon: str | None = None,
        intent: Literal["damage", "disarm"] = "damage",
        to: str = "",
        bonus: int = 0,
        end: bool = False,
        unit: str | None = None,
        say: Say = "",
        **custom: Any,
    ) -> Reply:
        if fight := await work.fight_here():
            here = FightContext(work, fight)
        else:
            here, unit, target = await challenges.meeting(work, unit, target)
        aimed = service.build_attack(here, unit, target, weapon, **custom)
        attack = service.attack_or_ability(here, replace(aimed, intent=intent, bonus=bonus, end=end, say=say))
        move = turns.whole_turn(here, attack, to)
        return await (turns.take(here, move) if fight else challenges.challenge(here, turns.planned(attack, to)))

    @slash("action move", "Move, or get back up")
    def move(self, here: FightContext, to: str = "", unit: str | None = None, say: Say = "") -> c.Command:
        return c.Move(unit=here.actor(unit).id, to=to, say=say)

    @slash(
        "action use",
        "Use an item or an ability",
        item=public(Option("One from your sheet", items.suggest)),
        target=public(replace(TARGETS, description="On whom, with commas for several; by default, yourself")),
        end=END,
    )
    async def use(
        self,
        work: UnitOfWork,
        item: str,
        target: str | None = None,
        to: str = "",
        bonus: int = 0,
        end: bool = False,
        unit: str | None = None,
        say: Say = "",
    ) -> Reply:
        return await items.use(work, unit, target, c.Use(unit=NOBODY, item=item, to=to, bonus=bonus, end=end, say=say))

    @slash("action flee", "Leave the fight; it takes a whole turn")
    def flee(self, here: FightContext, unit: str | None = None, say: Say = "") -> c.Command:
        return c.Flee(unit=here.actor(unit).id, say=say)

    @slash("action surrender", "Give up, at any time")
    def surrender(self, here: FightContext, unit: str | None = None, say: Say = "") -> c.Command:
        return c.Surrender(unit=here.actor(unit).id, say=say)

    @slash("action speak", "Speak in character, at any time")
    def speak(self, here: FightContext, say: Say = "", unit: str | None = None) -> c.Command:
        return c.Speak(unit=here.actor(unit).id, say=say)

    @slash(
        "action pickup",
        "Pick up a dropped weapon",
        weapon=public(Option("By default, the last one dropped", suggestions.weapons)),
    )
    def pick_up(
        self, here: FightContext, weapon: str | None = None, unit: str | None = None, say: Say = ""
    ) -> c.Command:
        actor = here.actor(unit)
        return c.PickUp(unit=actor.id, weapon=here.weapon(actor, weapon), say=say)

    @slash("action pass", "Do nothing this turn or round")
    def pass_(self, here: FightContext, unit: str | None = None, say: Say = "") -> c.Command:
        return c.Pass(unit=here.actor(unit).id, say=say)

    @slash("turn end", "End your turn")
    def end_turn(self, here: FightContext, unit: str | None = None, say: Say = "") -> c.Command:
        return c.EndTurn(unit=here.actor(unit).id, say=say)

    @slash("turn give", "GM: hand the turn over, with no time passing", unit=UNIT)
    def give_turn(self, here: FightContext, unit: str) -> c.Command:
        return c.GiveTurn(unit=here.named(unit).id)

    @on_click
    async def later(self, work: UnitOfWork, button: LaterButton) -> Reply:
        return await turns.plan_draft(await load_for_button(work, button), button)

    @on_click
    async def close_in(self, work: UnitOfWork, button: CloseInButton) -> Reply:
        return await turns.close_in(await load_for_button(work, button), button)
