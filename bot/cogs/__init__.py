"""Thin: read the options, build a command, hand it over."""

from bot.cogs.action import Action
from bot.cogs.base import Table
from bot.cogs.campaign import Campaign
from bot.cogs.clicks import Clicks
from bot.cogs.combat import Combat
from bot.cogs.gm import Condition, Gm, Round, Turn
from bot.cogs.guidance import Guidance
from bot.cogs.init import Init
from bot.cogs.log import Log
from bot.cogs.odds import Odds
from bot.cogs.orders import Orders
from bot.cogs.privacy import Privacy
from bot.cogs.rules import Rules
from bot.cogs.rulings import Rulings
from bot.cogs.sheet import Sheets

COGS: tuple[type[Table], ...] = (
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
