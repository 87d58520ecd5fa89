from bot.text.button_ids import ButtonId, PageButton


class CampaignPage(PageButton, verb="campaign"): ...


class DeleteCampaignButton(ButtonId, verb="delete"):
    campaign: int
