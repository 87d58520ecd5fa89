"""Every feature's cog, then each game's."""

from bot.core.registry import Registry
from bot.discord_io.cog import BaseCog
from bot.features.actions.chooser import ChooserCog
from bot.features.actions.cog import ActionsCog
from bot.features.actions.turn_buttons import TurnButtonsCog
from bot.features.archives.cog import ArchivesCog
from bot.features.book.cog import BookCog
from bot.features.campaigns.cog import CampaignsCog
from bot.features.cards.cog import CardsCog
from bot.features.catchup.cog import CatchUpCog
from bot.features.chat.cog import ChatCog
from bot.features.conditions.cog import ConditionsCog
from bot.features.counters.cog import CountersCog
from bot.features.desk.cog import DeskCog
from bot.features.duels.cog import DuelsCog
from bot.features.fights.cog import FightsCog
from bot.features.forecast.cog import ForecastCog
from bot.features.game_files.cog import GameFilesCog
from bot.features.gifts.cog import GiftsCog
from bot.features.help.cog import HelpCog
from bot.features.log.cog import LogCog
from bot.features.odds.cog import OddsCog
from bot.features.pace.cog import PaceCog
from bot.features.privacy.cog import PrivacyCog
from bot.features.questions.cog import QuestionsCog
from bot.features.rulebook.cog import RulebookCog
from bot.features.rulings.cog import RulingsCog
from bot.features.scenes.cog import ScenesCog
from bot.features.sheet_files.cog import SheetFilesCog
from bot.features.sheets.cog import SheetsCog
from bot.features.sheets.gear_cog import GearCog
from bot.features.story.cog import StoryCog
from bot.features.undo.cog import UndoCog
from bot.features.zones.cog import ZonesCog

COGS: tuple[type[BaseCog], ...] = (
    FightsCog,
    ActionsCog,
    TurnButtonsCog,
    ChooserCog,
    DuelsCog,
    ZonesCog,
    ScenesCog,
    StoryCog,
    QuestionsCog,
    RulingsCog,
    ConditionsCog,
    UndoCog,
    DeskCog,
    PaceCog,
    CardsCog,
    SheetsCog,
    GearCog,
    CountersCog,
    GiftsCog,
    SheetFilesCog,
    CampaignsCog,
    GameFilesCog,
    ArchivesCog,
    LogCog,
    BookCog,
    HelpCog,
    CatchUpCog,
    RulebookCog,
    OddsCog,
    ForecastCog,
    PrivacyCog,
    ChatCog,
)


def cogs_of(games: Registry) -> tuple[type[BaseCog], ...]:
    own = (
        each
        for game in games
        for module in game.modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, BaseCog) and each.__module__ == module.__name__
    )
    return (*COGS, *dict.fromkeys(own))
