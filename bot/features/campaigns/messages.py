"""A campaign's buttons, and how a setting is shown."""

from collections.abc import Mapping, Sequence

from bot.core.registry import Registry
from bot.features.campaigns.refusals import KeptHere
from bot.storage.records import Campaign, ChannelOptions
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


def settings(t: Translator, every: Sequence[Setting], chosen: Mapping[str, str]) -> list[str]:
    """Return each setting that the campaign has changed, with its meaning, then one line for all the others."""
    changed = [each for each in every if each.of(chosen) != each.of({})]
    told = [lines(label(t, each, each.of(chosen)), small(each.meaning(t, each.of(chosen)))) for each in changed]
    others = dotted(*(label(t, each, each.of(chosen)) for each in every if each not in changed))
    return [*told, small(t.pair(t("By default"), others))]


def changed_books(t: Translator, campaign: Campaign) -> list[str]:
    books = [t.words.games[file.based_on] for file in campaign.games.values() if file.based_on and file.changed]
    told = t("Rules changed here: {games}. `/rules` marks what differs from the book.", games=t.listed(books))
    return [f"📜 {told}"] if books else []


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
