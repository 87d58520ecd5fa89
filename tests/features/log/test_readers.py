"""A step is read only by those who can read where it happened."""

import json

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.discord_io import channel_access
from tests.files import archive_of
from tests.prepared import prepared
from tests.table import private_thread

FORMS = ("markdown", "bbcode", "html", "json")


async def archive(table, thread):
    table.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await table.env.settle()
    assert table.bot.get_channel(thread.id) is None


@prepared
async def camp(table):
    await table.gm("/campaign create name:Saga")
    await table.ana("/sheet person name:Léa weight:60")
    await table.bob("/sheet person name:Marc weight:70")


async def readings(player):
    """Each way of reading the campaign's log."""
    found = [(await player("/log show of:campaign")).text]
    found += [(await (await player(f"/log export of:campaign format:{form}")).file()).decode() for form in FORMS]
    return [*found, await catch_up(player)]


async def catch_up(player):
    """With all that its buttons lead to."""
    answer = await player("/catchup")
    more = [await player.click(label, answer) for label in answer.buttons if label.startswith(("◀", "# "))]
    return "\n".join(each.text for each in (answer, *more))


async def reads(player, words):
    *logs, news = await readings(player)
    (verdict,) = {words in text for text in logs}
    assert verdict or words not in news
    return verdict


@pytest.mark.parametrize("archived", [False, True])
async def test_a_private_thread_is_for_its_members_and_those_who_manage_threads(table, archived):
    await camp(table)
    thread = await private_thread(table, table.gm, table.ana)
    await table.gm.at(thread)("/roll dice:1d20 reason:Spotting the traitor")
    await table.gm.at(thread)("/damage target:Marc amount:5 reason:Slow poison")
    await table.gm("/roll dice:1d20 reason:Weather")
    if archived:
        await archive(table, thread)
    moderator = table.player("moderator", discord.Permissions(manage_threads=True))
    for words in ("traitor", "Slow poison"):
        assert [await reads(each, words) for each in (table.ana, moderator, table.bob)] == [True, True, False]
    assert await reads(table.bob, "Weather")
    assert "95/100 HP" in (text := (await table.bob("/catchup")).text) and "was" not in text


async def test_access_is_judged_now(table):
    await camp(table)
    thread = await private_thread(table, table.gm, table.ana)
    await table.gm.at(thread)("/roll dice:1d20 reason:Spotting the traitor")
    await table.ana.at(thread)("/roll dice:1d20 reason:Her own")
    await table.bot.get_channel(thread.id).remove_user(discord.Object(table.ana.id))
    await table.bot.get_channel(thread.id).add_user(discord.Object(table.bob.id))
    assert (await reads(table.ana, "traitor"), await reads(table.bob, "traitor")) == (False, True)
    assert "Her own" in (await table.ana("/log show of:campaign")).text


async def backstage(table):
    channel = table.server.channel("backstage")
    await table.env.settle()
    for who, may in ((table.server.guild.id, False), (table.gm.id, True)):
        allowed = discord.Permissions(view_channel=True, manage_channels=True).value
        overwrite = Overwrite(who, OverwriteType(int(may)), allow=allowed * may, deny=allowed * (not may))
        table.env.backend.set_overwrite(channel.id, overwrite)
    await table.gm.at(channel)("/campaign link campaign:Saga")
    return channel


async def test_a_closed_channel_is_closed_but_a_fight_is_read_where_it_is_told(table):
    await camp(table)
    hidden = await backstage(table)
    await table.gm.at(hidden)("/roll dice:1d20 reason:Plotting")
    await table.gm("/init start system:ronde")
    await table.ana("/init join")
    await table.gm.at(hidden)("/damage target:Léa amount:5 reason:Falling rocks")
    assert table.said("Falling rocks")
    assert "Falling rocks" in (await table.ana("/log show")).text
    assert "Falling rocks" in (await table.ana("/catchup")).text
    assert not await reads(table.ana, "Plotting")


async def test_a_request_and_its_decision_stay_where_it_was_made(table):
    await camp(table)
    thread = await private_thread(table, table.ana, table.cid)
    await table.ana.at(thread)("/damage target:Léa amount:5 reason:Secret habit")
    await table.bob("/damage target:Léa amount:7 reason:Open brawl")

    async def pending(player):
        return len(json.loads(await (await player("/log export of:campaign format:json")).file())["pending"])

    assert [await pending(each) for each in (table.bob, table.cid, table.gm)] == [1, 2, 2]
    assert not await reads(table.gm, "Secret habit")
    desk = await table.gm("/gm desk")
    assert "Secret habit" in desk.text
    await table.gm.click("1. Approve", desk)
    assert not table.said("Secret habit")
    assert not await reads(table.bob, "Secret habit")
    assert "takes **5** damage" in (await table.cid("/log show of:campaign")).text


async def test_a_fight_in_a_private_thread_is_no_news_to_others(table):
    await camp(table)
    thread = await private_thread(table, table.gm, table.ana)
    await table.gm.at(thread)("/init start system:ronde name:Ambush")
    await table.ana.at(thread)("/init join")
    await table.gm.at(thread)("/init add sheet:Marc")
    assert "Ambush" in (await table.ana("/catchup")).text
    assert not await reads(table.bob, "Ambush")
    assert b"Ambush" not in await (await table.bob("/privacy export")).file()


async def test_what_has_no_channel_any_more_is_for_the_gms_and_its_author(table):
    await camp(table)
    thread = await private_thread(table, table.ana)
    await table.ana.at(thread)("/roll dice:1d20 reason:Whispered")
    await table.ana("/roll dice:1d20 reason:Aloud")
    other = table.second_server()
    await other.gm("/campaign import", file=await archive_of(table.gm))
    assert (await reads(other.bob, "Whispered"), await reads(other.bob, "Aloud")) == (False, True)
    table.env.backend.delete_channel(thread.id)
    await table.env.settle()
    assert [await reads(each, "Whispered") for each in (table.gm, table.bob)] == [True, False]
    assert "Whispered" in (await table.ana("/log show of:campaign")).text


async def test_what_could_not_be_checked_is_left_out_and_is_still_news(table, monkeypatch):
    await camp(table)
    thread = await private_thread(table, table.gm, table.ana)
    await table.gm.at(thread)("/roll dice:1d20 reason:Whispered")
    await table.gm("/roll dice:1d20 reason:Aloud")
    with monkeypatch.context() as patch:
        patch.setattr(channel_access, "REQUESTS", 0)
        for line in ("/log show of:campaign", "/catchup"):
            text = (await table.ana(line)).text
            assert "Whispered" not in text and "Aloud" in text and "may be incomplete" in text
    assert "Whispered" in await catch_up(table.ana)


async def test_a_thread_is_looked_up_once_however_many_its_steps(table, monkeypatch):
    await camp(table)
    thread = await private_thread(table, table.gm, table.ana)
    for amount in range(101, 136):
        await table.gm.at(thread)(f"/roll dice:d1+{amount - 1}")
    await archive(table, thread)
    monkeypatch.setattr(channel_access, "REQUESTS", 2)
    text = await catch_up(table.ana)
    assert "**101**" in text and "**135**" in text and "incomplete" not in text


@pytest.mark.parametrize("form", FORMS)
async def test_an_export_with_secrets_says_so_and_offers_the_players_version(table, form):
    await table.ronde()
    await table.gm("/sheet person name:Lurker weight:77 npc:true")
    await table.gm("/init add sheet:Lurker hidden:true")
    await table.gm("/roll dice:1d20 reason:Ambush secret:true")
    answer = await table.gm(f"/log export format:{form}")
    text = (await answer.file()).decode()
    assert "not every player may see" in answer.text and "not every player may see" in text[:1500]
    assert "Lurker" in text and "Ambush" in text

    open_to_all = await table.cid(f"/log export format:{form}")
    assert "not every player" not in open_to_all.text and not open_to_all.buttons
    players = await table.gm.click("Players' version", answer)
    assert players.private and (content := await players.file()) == await open_to_all.file()
    assert not any(words in content for words in (b"Lurker", b"Ambush", b"not every player"))


async def test_the_players_version_is_of_the_fight_that_was_exported(table):
    await table.ronde()
    answer = await table.gm("/log export")
    await table.gm("/init end")
    await table.gm("/init start system:cybersuit")
    assert b"Merc" in await (await table.gm.click("Players' version", answer)).file()


async def test_the_players_version_has_only_channels_that_all_players_read(table):
    await camp(table)
    await table.gm("/roll dice:1d20 reason:Weather")
    places = {
        "Plotting": await backstage(table),
        "Whispered": await private_thread(table, table.gm, table.ana),
        "Party talk": await private_thread(table, table.gm, table.ana, table.bob, name="party"),
    }
    for reason, place in places.items():
        await table.gm.at(place)("/roll dice:1d20", reason=reason)
    answer = await table.gm.at(places["Plotting"])("/log export of:campaign")
    text = (await (await table.gm.click("Players' version", answer)).file()).decode()
    assert [words for words in ("Weather", *places) if words in text] == ["Weather", "Party talk"]
