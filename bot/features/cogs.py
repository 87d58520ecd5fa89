"""Every feature's cog, in the order of the reference."""

from bot.discord_io.cog import BaseCog
from bot.features.actions.cog import ActionsCog
from bot.features.actions.turn_buttons import TurnButtonsCog
from bot.features.archives.cog import ArchivesCog
from bot.features.campaigns.cog import CampaignsCog
from bot.features.desk.cog import DeskCog
from bot.features.fights.cog import FightsCog
from bot.features.forecast.cog import ForecastCog
from bot.features.help.cog import HelpCog
from bot.features.log.cog import LogCog
from bot.features.odds.cog import OddsCog
from bot.features.pace.cog import PaceCog
from bot.features.privacy.cog import PrivacyCog
from bot.features.rulebook.cog import RulebookCog
from bot.features.rulings.cog import RulingsCog
from bot.features.sheet_files.cog import SheetFilesCog
from bot.features.sheets.cog import SheetsCog
from bot.features.undo.cog import UndoCog
from bot.games.cybersuit.cog import CybersuitCog
from bot.games.ronde.cog import RondeCog

COGS: tuple[type[BaseCog], ...] = (
    FightsCog,
    ActionsCog,
    TurnButtonsCog,
    RulingsCog,
    UndoCog,
    DeskCog,
    PaceCog,
    SheetsCog,
    SheetFilesCog,
    CampaignsCog,
    ArchivesCog,
    LogCog,
    HelpCog,
    RulebookCog,
    OddsCog,
    ForecastCog,
    PrivacyCog,
    CybersuitCog,
    RondeCog,
)
