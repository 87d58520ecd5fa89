"""The refusals that several features share."""

from bot.text.refusals import Refused
from bot.text.translator import N_


class OneOptionNeeded(Refused):
    WORDS = N_("Nothing to do: give at least one of {choices}.")
    choices: list[str]


class UnknownName(Refused):
    WORDS = N_("Nothing here is called “{text}”. Pick from the list that appears as you type.")
    text: str


class NearName(Refused):
    WORDS = N_("Nothing here is called “{text}”. Did you mean {name}?")
    text: str
    name: str


class NameGone(Refused):
    WORDS = N_("“{text}” is gone, or has another name now. Pick from the list that appears as you type.")
    text: str


class AmbiguousName(Refused):
    WORDS = N_("“{text}” fits several: {names}. Type more, or pick from the list.")
    text: str
    names: list[str]


class TooManySheets(Refused):
    WORDS = N_("A campaign holds {limit} sheets at most. Make room with `/sheet delete`.")
    limit: int


class TooManyOwnSheets(Refused):
    WORDS = N_("A player has {limit} sheets at most. Make room with `/sheet delete`.")
    limit: int


class GmOnly(Refused):
    WORDS = N_("Only a GM of this campaign can do that. `/help` shows what you can do.")


class NotYours(Refused):
    WORDS = N_("{unit} is not yours to play. `/help` shows what you can do.")
    unit: str


class NotYourSheet(Refused):
    WORDS = N_("{name} is not your sheet. Ask its owner or a GM.")
    name: str


class PlayedByAnother(Refused):
    WORDS = N_("Someone else plays {unit} for now. A GM hands it back with `/init set controller`.")
    unit: str


class NoUnit(Refused):
    WORDS = N_("You have no unit in this fight. Join with `/init join`.")


class OnlyAPart(Refused):
    WORDS = N_("You command only {unit}'s {post}. Give their order by the buttons, or with `/attack` and `using`.")
    unit: str
    post: str


class WhichUnit(Refused):
    WORDS = N_("Say who acts with `unit`: {names}.")
    names: list[str]


class NameTheUnit(Refused):
    WORDS = N_("Say which unit you mean with `unit`.")


class NoCampaign(Refused):
    WORDS = N_("There is no campaign here yet. A GM opens one with `/init start` or `/campaign create`.")


class NoChange(Refused):
    WORDS = N_("That is already so. Nothing changed.")


class NameTaken(Refused):
    WORDS = N_("There is already a sheet called {name}. Choose another name, or use `/sheet edit`.")
    name: str


class SheetBusy(Refused):
    WORDS = N_("{name} is in another fight, or waits for a GM's decision. That must end first.")
    name: str


class SheetInAnotherFight(Refused):
    WORDS = N_("{name} is in another fight: {title}, in {channel}. A sheet is free once it is out of that one.")
    name: str
    title: str
    channel: int


class FightsElsewhere(Refused):
    WORDS = N_("{name} is in a fight that you have no part in. Ask in that fight's own channel.")
    name: str


class AskerOutside(Refused):
    WORDS = N_("{name} has since joined a fight that the asker has no part in. This can wait until that one is over.")
    name: str


class DifferentFights(Refused):
    WORDS = N_("Those targets are not in the same fight or game. Name them in separate commands.")


class BetweenFights(Refused):
    WORDS = N_("A gift cannot pass between two fights. It can once one of the sheets is free.")


class LootGone(Refused):
    WORDS = N_("That loot is no longer there.")


class FightRunning(Refused):
    WORDS = N_("A fight is already under way here. End it with `/init end`, or use another thread.")


class Stale(Refused):
    WORDS = N_("That button is out of date: the fight has moved on. `/status` shows where it stands.")


class ExportTooLarge(Refused):
    WORDS = N_("The file would be over the limit of {limit} MiB. Whoever hosts the bot can make a backup.")
    limit: int


class CampaignDeleted(Refused):
    WORDS = N_("That campaign has just been deleted.")


class IsTemplate(Refused):
    WORDS = N_("{name} is a template, which fights only copy. Use `/sheet edit`, or make it unique.")
    name: str


class GameMissing(Refused):
    WORDS = N_("That needs the game “{text}”, which this bot does not have. Ask whoever hosts it.")
    text: str


class BadRollInPost(Refused):
    WORDS = N_(
        "“{text}” cannot be rolled. Write dice like `[[2d6+1]]`, or put `\\` before brackets that are only text."
    )
    text: str


class TooManyRolls(Refused):
    WORDS = N_("A post holds {limit} rolls at most.")
    limit: int


class EmptyGroup(Refused):
    WORDS = N_("“{text}” stands for nobody just now. Name the units.")
    text: str


class UnknownCondition(Refused):
    WORDS = N_("This campaign has no condition called {name}. A GM makes one with `/condition define`.")
    name: str


class LobbyWaiting(Refused):
    WORDS = N_("A private lobby is being prepared here. Show it with `/init open`, or close it with `/init end`.")


class NoParty(Refused):
    WORDS = N_("The party is empty: no player's sheet has fought yet, or been approved. Name the sheets instead.")


class CannotRead(Refused):
    WORDS = N_("The player of {name} cannot read this channel. Let them in, or do this elsewhere.")
    name: str


class WaitsForADuel(Refused):
    WORDS = N_("{name} waits to join a duel, and stays as it was shown until the other side has answered.")
    name: str


class NotYourDecision(Refused):
    WORDS = N_("That is for the other side to decide: {names}.")
    names: list[str]
