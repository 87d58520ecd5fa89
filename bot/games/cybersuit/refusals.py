"""The messages of Cybersuit's refusals."""

from bot.text.refusals import Wording
from bot.text.translator import N_
from rules.cybersuit import refusals
from rules.refusals import IsAbandoned

REFUSALS: Wording = {
    IsAbandoned: N_("{unit} has no pilot aboard."),
    refusals.Grappled: N_(
        "{unit} is grappled, and cannot move. Escaping takes a standard action: `/action manoeuvre`."
    ),
    refusals.NotGrappled: N_("{unit} is not grappled."),
    refusals.NotHolder: N_("{unit} can only break free of whoever holds it: {names}."),
    refusals.OneTargetOnly: N_("That weapon ({weapon}) is not made to be thrown: it flies as scenery, at one target."),
    refusals.ChargesStartFull: N_("Shield charges start every fight full. `/sheet edit` changes their number."),
}
