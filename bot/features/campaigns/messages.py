"""A campaign's buttons, and how a setting is shown."""

from collections.abc import Mapping

from bot.core.registry import Registry
from bot.features.campaigns.refusals import KeptHere
from bot.storage.records import ChannelOptions
from bot.text.button_ids import ButtonId, PageButton
from bot.text.markup import channel, dotted, small
from bot.text.post import Post, lines
from bot.text.refusals import explain
from bot.text.settings import Setting, label
from bot.text.synonyms import setting_word
from bot.text.translator import Translator


class CampaignPage(PageButton, verb="campaign"): ...


class DeleteCampaignButton(ButtonId, verb="delete"):
    """Confirms a deletion. It is valid until the campaign's next step."""

    campaign: int
    step: int


def setting(t: Translator, setting: Setting, chosen: Mapping[str, str]) -> str:
    value = setting.of(chosen)
    return lines(label(t, setting, value), small(setting.meaning(t, value)))


def channel_options(t: Translator, games: Registry, place: int, own: ChannelOptions) -> str:
    """Return a line on what holds in one channel alone, if anything does."""
    told = dotted(
        own.paused is not None and ("⏸️ " + t("paused") if own.paused else "▶️ " + t("not paused")),
        *(label(t, games.settings[name], value) for name, value in own.settings.items()),
    )
    return told and t.pair(channel(place), told)


def kept_here(t: Translator, names: list[str]) -> Post:
    return Post("💡 " + explain(t, KeptHere(names=[setting_word(t, name) for name in names])))


def paused(t: Translator, *, stopped: bool, here: bool) -> Post:
    if stopped:
        everywhere = t("The campaign is paused: no reminders, deadlines or automatic moves. You can still play.")
        alone = t("This channel is paused: no reminders, deadlines or automatic moves. You can still play.")
        return Post(f"⏸️ {alone if here else everywhere}")
    everywhere = t("The campaign resumes, and every wait starts afresh.")
    return Post("▶️ " + (t("This channel resumes, and its waits start afresh.") if here else everywhere))
