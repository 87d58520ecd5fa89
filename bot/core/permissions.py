"""Who may do what in a fight."""

from dataclasses import replace

from bot.core.fight import FightContext
from bot.core.refusals import GmOnly, NotYours, NotYourSheet
from rules import first_aid
from rules.commands import Action, Ask, Batch, Command, Join, Petition, Refit, Treat


async def authorise(here: FightContext, command: Command) -> Command:
    """The command as the caller may give it: itself, or a request for it. Anything not listed is for GMs."""
    if here.gm:
        return command
    if isinstance(command, Batch):
        return replace(command, commands=tuple([await authorise(here, each) for each in command.commands]))
    if isinstance(command, Action):
        if not here.plays(unit := here.unit(command.unit), command.post):
            raise NotYours(unit=unit.name)
        return command
    if isinstance(command, Join):
        sheet = (await here.fetch(command.targets))[command.targets[0]]
        if sheet.owner != here.work.actor:
            raise NotYourSheet(name=sheet.name)
        return command if here.state.phase == "lobby" else Ask(petition=command, informed=True)
    if not isinstance(command, Petition):
        raise GmOnly()
    units = [here.unit(target) for target in command.targets]
    if isinstance(command, Treat):
        if not here.plays(healer := here.unit(command.healer)):
            raise NotYours(unit=healer.name)
        if not first_aid.needs_gm(healer, command.item, units):
            return command
    if isinstance(command, Refit):
        for unit in units:
            if unit.sheet.owner != here.work.actor:
                raise NotYourSheet(name=unit.name)
        if command.do != "owner" and not any(unit.sheet.fought or unit.sheet.death for unit in units):
            return command
    return Ask(petition=command, informed=all(here.sight.knows_unit(unit) for unit in units))
