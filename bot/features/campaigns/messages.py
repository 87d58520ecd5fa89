"""A campaign's buttons, and how a setting is shown."""

from collections.abc import Mapping

from bot.text.button_ids import ButtonId, PageButton
from bot.text.markup import small
from bot.text.post import lines
from bot.text.settings import Setting
from bot.text.translator import Translator


class CampaignPage(PageButton, verb="campaign"): ...


class DeleteCampaignButton(ButtonId, verb="delete"):
    """Confirms a deletion. It is valid until the campaign's next step."""

    campaign: int
    step: int


def setting(t: Translator, setting: Setting, chosen: Mapping[str, str]) -> str:
    value = setting.of(chosen)
    return lines(f"`{setting.name}` **{setting.shown(t, value)}**", small(setting.meaning(t, value)))
