"""A separate game adds a field to weapons and a modifier, each with its option, as `docs/adding-a-game.md` says."""

from importlib import import_module

import pytest

from tests.table import GAMES

SOURCE = """
from dataclasses import dataclass

from bot.core.messages.presenter import GamePresenter
from bot.core.work import UnitOfWork
from bot.discord_io.cog import BaseCog, Option, slash
from bot.features.sheets import service
from bot.text.vocabulary import Vocabulary
from examples.snowballs.rules import Child, Snowballs, Thrower
from rules.forms import CustomField
from rules.gear import Weapon
from rules.gear.modifiers import Modification, custom_modifiers


@dataclass(frozen=True, kw_only=True)
class Slinger(Child):
    RACKS = {Weapon: "weapons", Modification: "mods"}
    FOREIGN = frozenset()
    CUSTOM = (CustomField("pierce", high=9, on=Weapon, default=0), *custom_modifiers("pierce"))


@dataclass(frozen=True, kw_only=True)
class Fighter(Thrower):
    sheet: Slinger


class Slings(Snowballs):
    unit, sheets = Fighter, (Slinger,)


class SlingsPresenter(GamePresenter):
    rules, title, words = Slings(), "Slings", Vocabulary(fields={"pierce": "Pierce"})


class SlingsCog(BaseCog):
    shared_options = dict.fromkeys(("sheet weapon pierce", "sheet mod pierce"), Option("Cover ignored", type=int))

    @slash("sheet slinger", "Create a slinger")
    async def slinger(self, work: UnitOfWork, name: str):
        return await service.create(work, Slinger, None, False, name=name, aim=1)


GAME = SlingsPresenter()
"""


@pytest.fixture
def games(tmp_path, monkeypatch):
    (tmp_path / "slings.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    return [import_module("slings").GAME, *GAMES]


async def test_they_are_typed_edited_shown_and_kept_to_their_game(table):
    await table.gm("/init start")
    await table.ana("/sheet slinger name:Pia")
    await table.ana("/sheet weapon sheet:Pia name:Sling damage:2 pierce:2")
    await table.ana("/sheet mod sheet:Pia name:Flint pierce:1 only:Sling")
    await table.ana("/sheet edit sheet:Pia gear:Sling field:pierce value:+1")
    assert "Pierce 4 (base 3 + 1 Flint)" in (await table.ana("/sheet show sheet:Pia")).text
    assert "between 0 and 9" in await table.ana.refused("/sheet weapon sheet:Pia name:Bow damage:2 pierce:10")
    assert "`mba`" in await table.ana.refused("/sheet weapon sheet:Pia name:Bow damage:2 mba:2")

    await table.bob("/sheet person name:Léa weight:60")
    assert "`pierce`" in await table.bob.refused("/sheet weapon sheet:Léa name:Bow damage:2 pierce:1")


async def test_they_come_from_a_file(table):
    await table.gm("/init start")
    await table.ana("/sheet import", file=("a.csv", b"name,aim,weapon,damage,pierce\nPia,1,Sling,2,5"))
    assert "Pierce 5" in (await table.ana("/sheet show sheet:Pia")).text
