"""Each limit, at it and past it. The simulator rejects any message past Discord's own."""

import re
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot import create_bot
from bot.demo.server import CONFIG
from bot.discord_io import callers
from bot.storage import campaigns, sheets
from bot.storage.records import SheetRow
from bot.text.markup import bold, size
from tests.table import text_of

SUIT = "power:1 mobility:1 defense:1"
LONGEST_NAME = "*_~|" * 8 + "😀" * 4  # every character is escaped or counts twice; a copy's number makes it 40


async def test_units_in_a_fight(table):
    await table.cybersuit(drones=99, begin=False)
    assert "100 units" in await table.gm.refused("/init add sheet:Drone")
    assert len((await table.state())["units"]) == 100


async def test_sheets_of_a_player(table):
    await table.gm("/init start system:ronde")
    for number in range(25):
        await table.ana(f"/sheet person name:P{number} weight:60")
    assert "25 sheets" in await table.ana.refused("/sheet person name:More weight:60")


async def test_sheets_in_a_campaign(table):
    await table.gm("/init start system:ronde")
    await table.gm("/sheet person name:First weight:60 npc:true")
    async with table.bot.database.write() as db:
        (campaign,) = await campaigns.of_guild(db, table.server.guild.id)
        (first,) = (await sheets.load(db, campaign, [1])).values()
        await sheets.add(db, campaign.id, [SheetRow(1000 + n, replace(first.sheet, name=f"N{n}")) for n in range(998)])
    await table.gm("/sheet person name:Last weight:60 npc:true")
    assert re.search("1,?000 sheets", await table.gm.refused("/sheet person name:More weight:60 npc:true"))
    assert (await table.gm("/sheet list")).buttons
    assert len(await table.gm.suggestions("sheet show", "sheet")) == 25


async def test_gear_on_a_sheet(table):
    await table.ronde()
    await table.bob("/sheet person name:Mule weight:60")
    for number in range(50):
        await table.bob("/sheet weapon sheet:Mule damage:1", name=f"{LONGEST_NAME}{number:04}")
    assert "50 pieces" in await table.bob.refused("/sheet weapon sheet:Mule name:More damage:1")
    page = await table.bob.click("🎒 Gear", on=await table.bob("/sheet show sheet:Mule"))
    shown = page.text
    while label := next((label for label in page.buttons if label.startswith("▶")), None):
        shown += (page := await table.bob.click(label, on=page)).text
    assert all(f"{number:04}" in shown for number in range(50))


AT_AND_PAST = [
    (f"/sheet suit name:{'n' * 40} {SUIT}", f"/sheet suit name:{'n' * 41} {SUIT}", "40 characters"),
    (f"/roll dice:11{'+1' * 99}", f"/roll dice:111{'+1' * 99}", "200 characters"),
    ("/roll dice:200d6", "/roll dice:100d6+101d6", "dice: the limit is 200"),
    ("/roll dice:d1000", "/roll dice:d1001", "1,?000 sides"),
    (
        "/attack target:Drone unit:Aegis bonus:-1000000",
        "/attack target:Drone unit:Aegis bonus:-1000001",
        "1,?000,?000",
    ),
    ("/damage target:Drone amount:1000000", "/damage target:Drone amount:1000001", "1,?000,?000"),
]


async def test_text_and_numbers(table):
    await table.cybersuit()
    for at, past, named in AT_AND_PAST:
        assert re.search(named, await table.gm.refused(past)), past
        await table.gm(at)


async def test_prose(table):
    await table.cybersuit()
    say = ("😀@\n" * 500)[:-1] + "!"
    await table.ana("/attack target:Drone", say=say)
    assert sum(message.content.count("😀") for message in table.public()) == 500
    # Discord enforces the limit that the option declares.
    options = [option for command in table.bot.tree.walk_commands() for option in getattr(command, "parameters", ())]
    assert {option.max_value for option in options if option.name == "say"} == {4000}


class TestCommandsInTenSeconds:
    @pytest.fixture
    def simcord_bot(self, tmp_path, dice, monkeypatch):
        """With the default limit, and a clock that only the test moves."""
        self.now = 0
        monkeypatch.setattr(callers, "time", SimpleNamespace(monotonic=lambda: self.now))
        (tmp_path / "config.toml").write_text(CONFIG.replace("commands_per_10s = 0", ""))
        with patch.dict("os.environ", clear=True):
            return create_bot(tmp_path / "config.toml", dice=dice)

    async def test_from_one_user(self, table):
        for _ in range(30):
            await table.ana("/roll dice:d6")
        self.now = 9.9
        assert "30 commands in 10 seconds" in await table.ana.refused("/roll dice:d6")
        await table.bob("/roll dice:d6")
        self.now = 10
        await table.ana("/roll dice:d6")


async def pages_of(player, answer):
    texts = [answer.text]
    while onward := next((label for label in answer.buttons if label.startswith("▶ ")), None):
        answer = await player.click(onward, on=answer)
        texts.append(answer.text)
    return "\n".join(texts)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr", "pt-BR"])
@pytest.mark.parametrize("system", ["cybersuit", "ronde"])
async def test_the_largest_fight_fits_in_discords_messages(table, system, language, caplog):
    gm = table.gm
    await gm(f"/init start system:{system}", name=LONGEST_NAME + "****")
    await gm.tries(f"/campaign set setting:language value:{language}")
    gm.speaks(language)
    sheet = "suit power:1000000 mobility:1000000 defense:10000" if system == "cybersuit" else "person weight:1000"
    await gm(f"/sheet {sheet} npc:true", name=LONGEST_NAME)
    await gm("/init add count:50", sheet=LONGEST_NAME, side="*" * 40)
    await gm("/init add count:50", sheet=LONGEST_NAME, side="_" * 40)
    names = [unit["name"] for unit in (await table.state())["units"]]
    for number in range(10):
        await gm(
            "/condition add rounds:999999 attack:-999999 damage:-999999", unit=names[0], name=f"{'*' * 39}{number}"
        )
    await gm("/init begin")
    await gm("/gm run")
    await gm("/roll dice:200d1000")
    standing = [unit["name"] for unit in (await table.state())["units"] if unit["status"] == "active"]
    await gm("/damage amount:1000000", target=",".join(standing))
    status = await pages_of(gm, await gm("/status"))
    for line in ("/gm desk", "/catchup", "/inbox", "/log show", "/help", "/undo", "/init end"):
        await gm(line)

    assert max(map(len, names)) == 40
    assert all(bold(name) in status for name in names)
    assert "rejected" not in caplog.text
    assert "Could not" not in caplog.text
    shown = table.channel.history(viewer=gm.actor)
    room = {False: 2000, True: 4000}
    assert all(size(text_of(m)) <= room[m.flags.components_v2] for m in shown), "cards must fit as plain text too"
    assert not any(message.content.endswith("…") for message in shown)
