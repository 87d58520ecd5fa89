"""Thin: read the options, build a command, hand it over."""

from bot.discord_io.cog import BaseCog
from bot.features.actions.attack import Combat
from bot.features.actions.cog import Action
from bot.features.campaigns.cog import Campaign
from bot.features.clicks import Clicks
from bot.features.desk.cog import Condition, Gm, Round, Turn
from bot.features.fights.cog import Init
from bot.features.help.cog import Guidance
from bot.features.log.cog import Log
from bot.features.odds.cog import Odds
from bot.features.pace.cog import Orders
from bot.features.privacy.cog import Privacy
from bot.features.rulebook.cog import Rules
from bot.features.rulings.cog import Rulings
from bot.features.sheets.cog import Sheets

COGS: tuple[type[BaseCog], ...] = (
    Init,
    Combat,
    Action,
    Turn,
    Round,
    Rulings,
    Condition,
    Gm,
    Orders,
    Sheets,
    Campaign,
    Log,
    Guidance,
    Rules,
    Odds,
    Privacy,
    Clicks,
)
