"""One action, whole in one file: its command, its words and its line in the chooser. The bot finds all three."""

from bot.core.fight import FightContext
from bot.core.messages.choices import offered_as
from bot.core.messages.telling import told_as
from bot.discord_io.cog import BaseCog, Say, slash
from bot.text.translator import N_

from .rules import Duck, Ducked

TELLERS = (told_as(Ducked, "🧣", N_("{unit} ducks")),)
CHOICES = (offered_as(Duck, N_("Duck")),)


class DuckingCog(BaseCog):
    @slash("action duck", "Snowballs: duck, so that the next snowball misses")
    def duck(self, here: FightContext, unit: str | None = None, say: Say = "") -> Duck:
        return Duck(unit=here.actor(unit).id, say=say)
