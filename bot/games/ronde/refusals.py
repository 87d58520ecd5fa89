"""The messages of Ronde's refusals."""

from bot.text.refusals import Wording
from bot.text.translator import N_
from rules.refusals import NoSuchSlot
from rules.ronde import refusals

REFUSALS: Wording = {
    NoSuchSlot: N_("{unit} has no wing to hand over."),
    refusals.OutOfScale: N_("People and ships cannot reach each other: {unit} needs another target than {target}."),
    refusals.CareTooBasic: N_("That care is too basic for {unit} ({wound}). It takes at least: {care}."),
    refusals.ShipsOnly: N_("That is for ships, and {unit} is not one."),
    refusals.PeopleOnly: N_("{unit} is a ship: choose with `using` and `part`, not `weapon` or `intent`."),
    refusals.NoCannons: N_("{unit} has no cannons left."),
    refusals.NoCraftOut: N_("{unit} has no craft in flight."),
    refusals.WingNotOut: N_("{unit} has no {wing} in flight. `/deploy-fighters` takes a round."),
    refusals.HangarEmpty: N_("{unit} has nothing to launch."),
    refusals.FightersAgainstHull: N_(
        "Fighters cannot harm a hull: only bombers can. Set `part` to cannons or fighters."
    ),
    refusals.StationCannotMove: N_("{unit} is a station, and cannot move."),
}
