"""A GM's word, or a player's request for it: in a fight or between two."""

import discord

from bot.core import steps, suggestions
from bot.core.fight import FightContext, load_fight
from bot.core.matching import pick_word
from bot.core.messages import tracker
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, Click, Option, on_click, slash
from bot.features.rulings import service as rolls
from bot.features.sheets import service as sheets
from bot.features.undo import service as undo
from bot.text import terms
from bot.text.post import Reply
from rules.commands import Damage, Heal, Repair, SetShield
from rules.refusals import EitherOption

TARGETS = Option("One or several, with commas", suggestions.units_or_sheets, several=True)
LOG = Option(
    "The fight's log, or the campaign's log between fights", choices={"fight": "fight", "campaign": "campaign"}
)


class Rulings(BaseCog):
    @slash(
        "Deal damage with no attack roll; from a player, a request",
        target=TARGETS,
        amount="A number or dice",
        dodge="Cybersuit: each target halves it on d20 + Mobility of this or more",
        permanent="Lower the maximum HP too",
    )
    async def damage(
        self,
        interaction: discord.Interaction,
        target: str,
        amount: str,
        type_: str = "",
        dodge: int | None = None,
        permanent: bool = False,
        reason: str = "",
    ) -> None:
        def build(_: FightContext, targets: tuple[int, ...]) -> Damage:
            kind = terms.damage_type(type_) if type_ else ""
            return Damage(targets=targets, amount=amount, type=kind, dodge=dodge, permanent=permanent, reason=reason)

        await self.dispatcher.write(interaction, lambda work: sheets.adjust(work, target, build))

    @slash(
        "Give HP back; from a player, a request",
        target=TARGETS,
        amount="A number or dice; by default, all",
        care=Option("Ronde: the care given, which must suit the wound", choices=terms.CARE),
        temporary="Give temporary HP instead",
        permanent="Raise the maximum HP instead",
    )
    async def heal(
        self,
        interaction: discord.Interaction,
        target: str,
        amount: str = "",
        care: str = "",
        temporary: bool = False,
        permanent: bool = False,
    ) -> None:
        def build(_: FightContext, targets: tuple[int, ...]) -> Heal:
            return Heal(targets=targets, amount=amount, care=care, temporary=temporary, permanent=permanent)

        await self.dispatcher.write(interaction, lambda work: sheets.adjust(work, target, build))

    @slash(
        "Repair and restock; from a player, a request",
        target=TARGETS,
        item=Option("Gear, shield, hull, cannons or a wing; by default, everything", suggestions.repairs),
        amount="A number or dice; by default, all",
    )
    async def repair(self, interaction: discord.Interaction, target: str, item: str = "", amount: str = "") -> None:
        def build(here: FightContext, targets: tuple[int, ...]) -> Repair:
            unit = here.unit(targets[0])
            known = unit.sheet.repairs() if here.sight.knows(unit.side) else terms.PARTS
            return Repair(targets=targets, item=pick_word(item, known, terms.GEAR) if item else "", amount=amount)

        await self.dispatcher.write(interaction, lambda work: sheets.adjust(work, target, build))

    @slash(
        "Show an energy shield, or change it; from a player, a request",
        unit=Option("By default, yours", suggestions.units_or_sheets),
        set_="Its new level",
        change="What to add, or to take with a minus sign",
    )
    async def shield(
        self, interaction: discord.Interaction, unit: str | None = None, set_: int | None = None, change: int = 0
    ) -> None:
        async def handle(work: UnitOfWork) -> Reply:
            if set_ is not None and change:
                raise EitherOption(first="set", second="change")
            here, targets = await sheets.locate(work, unit) if unit else (await load_fight(work), ())
            target = targets[0] if targets else here.actor(None).id
            if set_ is not None or change:
                return await steps.take(here, SetShield(targets=(target,), to=set_, change=change))
            view = here.fight_view().view
            return tracker.shield_card(work.t, view, next(seen for seen in view.units if seen.id == target))

        await self.dispatcher.write(interaction, handle)

    @slash(
        "Roll free dice",
        dice="Such as 2d6+3, or 4d6kh3 to keep the highest three",
        secret="Only you and the GMs see it",
    )
    async def roll(self, interaction: discord.Interaction, dice: str, reason: str = "", secret: bool = False) -> None:
        await self.dispatcher.write(interaction, lambda work: rolls.roll(work, dice, reason, secret=secret))

    @slash("Take back the last step", steps="How many steps", of=LOG)
    async def undo(self, interaction: discord.Interaction, steps: int | None = None, of: str | None = None) -> None:
        await self.dispatcher.write(interaction, lambda work: undo.undo(work, steps, of))


@on_click("undo")
async def confirm_undo(work: UnitOfWork, click: Click) -> Reply:
    await undo.confirm(work, *click.arguments)
    return None
