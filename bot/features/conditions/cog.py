"""The `/condition` commands."""

from typing import ClassVar, Unpack

from bot.core import suggestions
from bot.core.messages.buttons import DefineStandardButton
from bot.core.work import ReadOnlyWork, UnitOfWork
from bot.discord_io.cog import TARGETS, BaseCog, Option, numbers, on_click, public, slash
from bot.discord_io.modifier_options import MODIFIERS, ModifierOptions, given_fields
from bot.features.conditions import service
from bot.features.conditions.messages import ConditionsPage
from bot.text.post import Reply

NAME = Option("Its name", suggestions.known_conditions)


class ConditionsCog(BaseCog):
    groups: ClassVar = {"condition": "Conditions, and what they mean in this campaign"}

    @slash(
        "condition add",
        "GM: put a condition on units",
        unit=public(TARGETS),
        name=numbers(NAME),
        rounds=numbers("How many of the unit's turns it covers; by default, until removed"),
        lasting=numbers("It stays on the sheet after the fight"),
        **MODIFIERS,
    )
    async def add(
        self,
        work: UnitOfWork,
        unit: str,
        name: str,
        rounds: int | None = None,
        lasting: bool = False,
        **options: Unpack[ModifierOptions],
    ) -> Reply:
        return await service.put_on(work, unit, name, rounds, given_fields(options), lasting=lasting)

    @slash(
        "condition remove",
        "GM: end a condition",
        unit=public(TARGETS),
        name=public(Option("Its name", service.suggest_held)),
    )
    async def remove(self, work: UnitOfWork, unit: str, name: str) -> Reply:
        return await service.take_off(work, unit, name)

    @slash("condition define", "GM: say what a condition does, once for the campaign", name=NAME, **MODIFIERS)
    async def define(self, work: UnitOfWork, name: str, **options: Unpack[ModifierOptions]) -> Reply:
        return await service.define(work, name, given_fields(options))

    @slash("condition list", "What the campaign's conditions do")
    async def list_(self, work: ReadOnlyWork) -> Reply:
        return await service.index(work)

    @slash("condition forget", "GM: take a condition off the campaign's list", name=NAME)
    async def forget(self, work: UnitOfWork, name: str) -> Reply:
        return await service.forget(work, name)

    @on_click
    async def turn_page(self, work: ReadOnlyWork, button: ConditionsPage) -> Reply:
        return await service.index(work, button.page)

    @on_click
    async def define_standard(self, work: UnitOfWork, button: DefineStandardButton) -> Reply:
        return await service.define_standard(work, button.campaign)
