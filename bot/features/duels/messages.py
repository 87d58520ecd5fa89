"""The notice of a challenge, the choice of a side, and why a challenge can be refused."""

from collections.abc import Sequence

from bot.core.messages.buttons import AcceptButton, Assumes, ChallengeButton, DeclineButton, UnitButton
from bot.text.markup import bold, mention, quoted, small, timestamp
from bot.text.post import Button, Post, lines, row
from bot.text.refusals import Refused
from bot.text.translator import N_, Translator
from rules.encounter import Unit
from rules.encounter.duels import Challenge


class SideButton(UnitButton, verb="side-with"):
    ASSUMES = Assumes.RUNNING
    sheet: int


class ReadChallengeButton(ChallengeButton, verb="challenge"):
    """Shows a challenge with its sheet, so that nobody accepts it unseen."""


class DuelsOff(Refused):
    WORDS = N_("There is no fight here, and duels are off. A GM opens a fight with `/init start`.")


class NoRulesForADuel(Refused):
    WORDS = N_("In this game a GM rules on each attack, so it has no duels.")


class NoChallenger(Refused):
    WORDS = N_("There is no fight here. To challenge {name}, you need a living character of the same game and kind.")
    name: str


class OwnCharacter(Refused):
    WORDS = N_("There is no fight here, and {name} is your own character. A duel is against another player's.")
    name: str


class PlayerAway(Refused):
    WORDS = N_("The player of {name} is away, and cannot be challenged.")
    name: str


class OneChallenge(Refused):
    WORDS = N_("Your challenge to {name} still waits. Withdraw it first, in `/inbox`.")
    name: str


class ChallengedByThem(Refused):
    WORDS = N_("{name} has challenged you already. Click Accept under the challenge, or in `/inbox`.")
    name: str


class TooSoon(Refused):
    WORDS = N_("You challenged the player of {name} lately, and can again in {duration}.")
    name: str
    duration: str


class NotYourChallenge(Refused):
    WORDS = N_("This challenge is for the player of {name} to answer.")
    name: str


def withdrawal(t: Translator, camp: int, challenge: Challenge) -> Button:
    return Button(t("Withdraw the challenge"), DeclineButton(fight=camp, challenge=challenge.id).id)


def headline(t: Translator, challenge: Challenge) -> str:
    return "🧤 " + t(
        "{unit} challenges {target} to a duel", unit=bold(challenge.by.name), target=bold(challenge.to.name)
    )


def notice(t: Translator, camp: int, challenge: Challenge, card: str, until: int, *, vouched: bool) -> Post:
    text = lines(
        " ".join((headline(t, challenge), *map(mention, challenge.to.players))),
        quoted(card),
        "" if vouched else "⚠️ " + t("No GM has seen this sheet."),
        small(t("Wounds last, and only a GM can approve a death. It lapses {delay}.", delay=timestamp(until))),
    )
    accept, decline = (kind(fight=camp, challenge=challenge.id).id for kind in (AcceptButton, DeclineButton))
    answers = row(Button(t("Accept"), accept, "danger"), Button(t("Decline"), decline))
    return Post(text, answers, challenge.to.players, request=challenge.id)


def settled(t: Translator, challenge: Challenge) -> Post:
    text = small(headline(t, challenge))
    return Post(text, request=challenge.id, amends=True)


def sent(t: Translator, camp: int, challenge: Challenge) -> Post:
    text = t("Your attack is kept, and is your first move if {target} accepts.", target=bold(challenge.to.name))
    return Post(f"🧤 {text}", row(withdrawal(t, camp, challenge)))


def choice_of_side(t: Translator, fight: int, sheet: int, leaders: Sequence[Unit]) -> Post:
    sides = (Button(t("With {unit}", unit=u.name), SideButton(fight=fight, unit=u.id, sheet=sheet).id) for u in leaders)
    return Post(t("This is a duel. Pick a side, and the other is asked to let you in."), row(*sides))
