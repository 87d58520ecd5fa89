"""Discord shows everyone the options of a command that is answered in public."""

import pytest

from bot.core.fight import FightContext
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, numbers, public, slash
from bot.features import cogs
from bot.text.post import Post
from rules.commands import Move, PutCondition


class NewCommands(BaseCog):
    @slash("taunt", "A step", plan="Never declared", word=public("Declared"), odds=numbers("Like its numbers"))
    def taunt(self, here: FightContext, plan: str = "", word: str = "", odds: int = 0):
        return Move(unit=here.named("Aegis").id, to="Ha!")

    @slash("boast", "A step about an NPC", odds=numbers("Like its numbers"))
    def boast(self, here: FightContext, odds: int = 0):
        return PutCondition(targets=(here.named("Drone").id,), name="Ha!")

    @slash("herald", "No step", plan="Never declared", odds=numbers("Of no unit"))
    async def herald(self, work: UnitOfWork, plan: str = "", odds: int = 0):
        work.say(work.caller.channel, Post("Ha!"))


@pytest.fixture
def games(monkeypatch):
    monkeypatch.setattr(cogs, "COGS", (*cogs.COGS, NewCommands))


@pytest.mark.parametrize(
    ("who", "line", "private"),
    [
        ("ana", "/taunt", False),
        ("ana", "/taunt word:Boo", False),
        ("ana", "/taunt word:Boo plan:Ambush", True),
        ("ana", "/taunt odds:3", False),
        ("gm", "/taunt odds:3", False),
        ("gm", "/boast odds:3", True),
        ("gm", "/herald", False),
        ("gm", "/herald plan:Ambush", True),
        ("gm", "/herald odds:3", True),
    ],
)
async def test_an_option_is_private_unless_declared_public(table, who, line, private):
    await table.cybersuit()
    assert (await getattr(table, who)(line)).private == private
    assert table.said("Ha!") == 1
