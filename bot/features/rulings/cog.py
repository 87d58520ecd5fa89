"""`/damage`, `/heal`, `/repair` and `/roll`."""

from bot.core.lookup import locate
from bot.core.work import UnitOfWork
from bot.discord_io.cog import FROM_GAMES, TARGETS, USUAL, BaseCog, Option, numbers, public, slash
from bot.features.rulings import service
from bot.features.story import speakers
from bot.play import steps
from bot.text import amounts, terms
from bot.text.markup import dotted
from bot.text.post import Reply
from rules import commands as c
from rules.dice import parse_amount

AMOUNT = numbers("A number or dice; by default, all")


class RulingsCog(BaseCog):
    @slash(
        "damage",
        "Deal damage with no attack roll; from a player, a request",
        target=public(TARGETS),
        amount=public("A number or dice"),
        type_=public(USUAL["type"]),
        dodge=FROM_GAMES,
        permanent=public("Lower the maximum HP too"),
    )
    async def damage(
        self,
        work: UnitOfWork,
        target: str,
        amount: str,
        type_: str = "",
        dodge: int | None = None,
        permanent: bool = False,
        reason: str = "",
    ) -> Reply:
        here, targets = await locate(work, target)
        kind, formula = terms.damage_type(work.t, type_) if type_ else "", parse_amount(amount)
        kind = kind or amounts.known_type(work.t, amount, service.types_that_matter(here, targets))
        if formula.reason:
            words = "" if amounts.only_names(work.t, amount, kind) else formula.reason
            amount, reason = str(formula), dotted(words, reason)
        blow = c.Damage(targets=targets, amount=amount, type=kind, dodge=dodge, permanent=permanent, reason=reason)
        return await steps.take(here, blow)

    @slash(
        "heal",
        "Give HP back; from a player, a request",
        target=numbers(TARGETS),
        amount=AMOUNT,
        care=FROM_GAMES,
        temporary=numbers("Give temporary HP instead"),
        permanent=numbers("Raise the maximum HP instead"),
    )
    async def heal(
        self,
        work: UnitOfWork,
        target: str,
        amount: str = "",
        care: str = "",
        temporary: bool = False,
        permanent: bool = False,
    ) -> Reply:
        here, targets = await locate(work, target)
        amount, said = amounts.temporary("" if amounts.means_full(amount) else amount)
        temporary |= said
        return await steps.take(
            here, c.Heal(targets=targets, amount=amount, care=care, temporary=temporary, permanent=permanent)
        )

    @slash(
        "repair",
        "Repair and restock; from a player, a request",
        target=numbers(TARGETS),
        item=numbers(Option("Gear or a part; by default, everything", service.suggest_repairs)),
        amount=AMOUNT,
    )
    async def repair(self, work: UnitOfWork, target: str, item: str = "", amount: str = "") -> Reply:
        here, targets = await locate(work, target)
        units = [here.unit(target) for target in targets]
        known = (
            name for u in units for name in (u.sheet.repairs() if here.sight.knows_unit(u) else work.t.words.parts)
        )
        name = here.gear(units[0], item, dict.fromkeys(known)) if item else ""
        amount = "" if amounts.means_full(amount) else amount
        return await steps.take(here, c.Repair(targets=targets, item=name, amount=amount))

    @slash(
        "roll",
        "Roll free dice",
        dice=public("Such as 2d6+3, (1d8+8)*4, d20 adv, 4d6kh3, 3d6! or 3#d20"),
        as_=public(Option("Whose stats and counters the dice name; by default, your character's", speakers.suggest)),
        secret="Only you and the GMs see it",
    )
    async def roll(
        self, work: UnitOfWork, dice: str, reason: str = "", secret: bool = False, as_: str | None = None
    ) -> Reply:
        return await service.roll(work, dice, reason, as_, secret=secret)
