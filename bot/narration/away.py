"""What a player who is marked away is told, with the button that brings them back."""

from bot.storage.records import Campaign
from bot.text.button_ids import ButtonId
from bot.text.markup import timestamp
from bot.text.post import Button, Post, Rows, row
from bot.text.translator import Translator


class BackButton(ButtonId, verb="back"):
    """Ends the absence of whoever clicks it."""

    campaign: int


def buttons(t: Translator, campaign_id: int) -> Rows:
    return row(Button(t("I am back"), BackButton(campaign=campaign_id).id, "primary"))


def notice(t: Translator, campaign_id: int, until: int) -> Post:
    text = t("You are marked away until {date}, so your turns are passed.", date=timestamp(until, "f"))
    return Post(f"🏖️ {text}", buttons(t, campaign_id))


def notice_if_away(t: Translator, campaign: Campaign, user: int, now: int) -> list[Post]:
    until = campaign.options.away.get(user, 0)
    return [notice(t, campaign.id, until)] if until > now else []
