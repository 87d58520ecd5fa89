import gzip
import io
import json
from unittest.mock import patch

import discord
import pytest

from bot.features.archives import archive
from bot.features.archives.messages import ArchiveDamaged
from bot.play.summaries import JobProgress
from tests.files import archive_of, everything, filed, upload


def elsewhere(table):
    """A second server, with the same players and another GM."""
    other = table.second_server()
    for player in ("ana", "bob"):
        actor = other.server.guild.add_member(getattr(table, player).actor.user)
        setattr(other, player, type(table.ana)(other, actor))
    return other


def pinged(table):
    stored = (table.env.backend.get_message(table.channel.id, message.id) for message in table.public())
    return {user for message in stored for user in message.ping_user_ids}


async def test_two_fights_a_wound_a_death_a_new_character_and_a_move(table):
    gm, ana, bob = table.gm, table.ana, table.bob
    await table.ronde(begin=False)
    await bob("/sheet person name:Marc weight:70 hp:40")
    await bob("/init join")
    await gm("/init begin")
    for victim in ("Léa", "Marc"):
        await ana("/action pass")
        await bob("/action pass")
        await gm(f"/attack target:{victim}")
        table.dice(d10=9)
        await gm("/round next")
    await gm("/gm approve request:Marc")
    await gm("/init end")

    await bob("/sheet person name:Inès weight:55")
    await gm("/init start name:Revenge")
    assert "dead" in await bob.refused("/init join sheet:Marc")
    await ana("/init join")
    await bob("/init join")
    await gm("/init add sheet:Merc")
    await gm("/init begin")
    await ana("/attack target:Merc say:For Marc!")
    assert (await table.unit("Léa"))["hp"] == 60

    new = elsewhere(table)
    await new.gm("/campaign import", file=await archive_of(gm))
    assert await new.state() == await table.state()
    assert await filed(new) == await filed(table)
    assert "Dead" in (await new.bob("/sheet show sheet:Marc")).text
    assert "Léa" in new.tracker

    await new.bob("/action pass")
    await new.gm("/action pass")
    new.dice(d10=9)
    await new.gm("/round next")
    assert [(await new.unit(name))["hp"] for name in ("Léa", "Inès", "Merc")] == [60, 100, 80]
    await new.gm("/init end")
    assert (await filed(new))["Léa"].wound == "serious"
    assert (await table.unit("Merc"))["hp"] == 100


async def test_undo_and_requests_come_along(table):
    await table.cybersuit()
    start = await table.state()
    await table.gm("/damage target:Aegis amount:30")
    await table.ana("/heal target:Aegis amount:10")
    new = elsewhere(table)
    await new.gm("/campaign import", file=await archive_of(table.gm))
    await new.gm("/gm approve request:Aegis")
    assert (await new.unit("Aegis"))["hp"] == 130
    await new.gm("/undo steps:3")
    assert (await new.state())["units"] == start["units"]
    assert (await filed(new))["Aegis"].hp == 150


async def test_arriving_pings_nobody_and_timers_start_afresh(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:deadline value:2d")
    file = await archive_of(table.gm)
    await table.wait(hours=100)
    new = elsewhere(table)
    await new.gm("/campaign import", file=file)
    await new.wait(hours=23)
    assert new.said("Aegis") and pinged(new) == set()
    await new.wait(hours=2)
    assert pinged(new) == {new.ana.id}
    await new.wait(hours=24)
    assert (await new.state())["turn"] != "Aegis"


async def test_an_archive_holds_nothing_of_its_server(table):
    await table.cybersuit()
    role = table.server.guild.create_role("GMs")
    await table.gm("/campaign gm", role=role)
    assert "Only a GM" in await table.ana.refused("/campaign export")
    file = await archive_of(table.gm)
    text = gzip.decompress(file[1]).decode()
    assert not any(str(thing.id) in text for thing in (role, table.channel, table.server.guild))
    new = elsewhere(table)
    await new.gm("/campaign import", file=file)
    shown = (await new.gm("/campaign show")).text
    assert str(new.gm.id) in shown and str(table.gm.id) not in shown


async def test_other_fights_wait_for_a_channel(table):
    await table.cybersuit()
    await table.gm("/init end")
    await table.gm("/init start name:Main")
    thread = await table.thread("side")
    gm = table.gm.at(thread)
    await gm("/init start name:Side")
    await gm("/init add sheet:Aegis")
    await gm("/init begin")
    await table.ana.at(thread)("/damage target:Aegis amount:5")

    new = elsewhere(table)
    answer = await new.gm("/campaign import", file=await archive_of(table.gm))
    assert (await new.state())["name"] == "Main" and "Side" in answer.text
    desk = (await new.gm("/gm desk")).text
    assert "has no channel yet" in desk and "`/campaign link fight:#" in desk and "is gone" not in desk
    await new.gm("/gm approve request:Aegis")
    await new.wait(hours=100)
    assert await new.ana.suggestions("campaign link", "fight") == {}
    side, old = await new.gm.suggestions("campaign link", "fight")

    second = new.server.channel("second")
    assert "No fight of yours" in await new.ana.at(second).refused(f"/campaign link fight:{side}")
    assert "already under way" in await new.gm.refused(f"/campaign link fight:{side}")
    await new.gm.at(second)("/campaign link fight:Side")
    assert not (await new.ana.at(second).click("End turn")).refused
    assert (await new.ana.at(second).state())["units"][0]["hp"] == 145

    third = new.server.channel("third")
    await new.gm.at(third)(f"/campaign link fight:{old}")
    assert "Drone" in (await new.gm.at(third)("/log show")).text


async def test_a_fight_whose_channel_is_gone_goes_on_in_another(table):
    refuge, table.channel = table.channel, await table.thread("doomed")
    await table.cybersuit()
    await table.bot.get_channel(table.channel.id).delete()
    await table.env.settle()
    await table.gm.at(refuge)("/campaign link fight:Cybersuit")
    await table.ana.at(refuge)("/turn end")
    assert (await table.gm.at(refuge).state())["turn"] == "Drone"


async def test_a_resumed_fight_is_the_channel_s_last_once_it_ends(table):
    await table.gm("/campaign create name:Saga")
    thread = await table.thread("doomed")
    await table.gm.at(thread)("/init start name:Older")
    await table.gm("/init start name:Newer")
    await table.gm("/init end")
    await table.bot.get_channel(thread.id).delete()
    await table.env.settle()
    await table.gm("/campaign link fight:Older")
    await table.gm("/init end")
    assert (await table.state())["name"] == "Older"


async def test_taking_a_channel_follows_the_rule_of_creating_a_campaign(table):
    await table.cybersuit()
    file = await archive_of(table.gm)
    assert "already under way" in await table.gm.refused("/campaign import", file=file)
    await table.gm("/init end")
    assert "Manage Channels" in await table.ana.refused("/campaign import", file=file)
    admin = table.player("admin", discord.Permissions(manage_channels=True))
    assert "another campaign" in await admin.refused("/campaign import", file=file)
    answer = await table.ana.at(free := table.server.channel("free"))("/campaign import", file=file)
    assert answer.private  # or anyone could open the archive from the command's options
    assert "table 2" in table.public(free)[0].content


def edited(change):
    def damage(content):
        lines = [json.loads(line) for line in gzip.decompress(content).splitlines()]
        change(lines)
        return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())

    return damage


def last(lines, kind):
    return next(line for line in reversed(lines) if line.get("line") == kind)


def unit(lines):
    return last(lines, "step")["state"][1]["units"][0]


SPOILT = [
    (lambda content: b"name,weight", "not a campaign archive"),
    (lambda content: gzip.compress(b"[]"), "not a campaign archive"),
    (lambda content: content[:-40], "damaged"),
    (lambda content: content[:200] + bytes(8) + content[208:], "damaged"),
    (lambda content: content + bytes(25 << 20), "25 MiB"),
    (lambda content: content + gzip.compress(bytes(1 << 20)) * 101, "damaged"),
    (edited(lambda lines: lines.pop()), "damaged"),
    (edited(lambda lines: lines.pop(-2)), "damaged"),
    (edited(lambda lines: last(lines, "fight").update(channel=5)), "damaged"),
    (edited(lambda lines: lines[0].update(format=archive.FORMAT + 1)), "newer"),
    (edited(lambda lines: last(lines, "step")["state"].__setitem__(0, 99)), "newer"),
    (edited(lambda lines: last(lines, "step").update(parent=99)), "inconsistent"),
    (edited(lambda lines: last(lines, "sheet").update(fight=1)), "inconsistent"),
    (edited(lambda lines: last(lines, "sheet")["sheet"][1].update(defense=0)), "inconsistent"),
    (edited(lambda lines: last(lines, "sheet")["sheet"][1]["weapons"][0].update(damage="9999d9")), "inconsistent"),
    (edited(lambda lines: last(lines, "campaign")["charter"][1]["settings"].update(deadline="1")), "inconsistent"),
    (edited(lambda lines: last(lines, "step")["state"][1].update(turn=[77])), "inconsistent"),
    (edited(lambda lines: last(lines, "step")["record"][1]["events"][0].update(kind="new")), "inconsistent"),
    (edited(lambda lines: unit(lines).update(controller=1 << 70)), "inconsistent"),
]


async def test_a_bad_archive_is_refused_whole(table):
    await table.cybersuit()
    name, content = await archive_of(table.gm)
    new = table.second_server()
    before = await everything(table)
    for number, (spoil, words) in enumerate(SPOILT):
        assert words in await new.gm.refused("/campaign import", file=(name, spoil(content))), number
    assert await everything(table) == before


@pytest.mark.parametrize("opening", ["fleet", "ronde", "cybersuit"])
async def test_an_archive_survives_a_second_move_and_a_restart(table, opening):
    await getattr(table, opening)()
    await table.gm("/roll dice:d20")
    await table.gm("/undo steps:1")
    first, second = table.second_server(), table.second_server()
    await first.gm("/campaign import", file=await archive_of(table.gm))
    await table.restart()
    await second.gm("/campaign import", file=await archive_of(first.gm))
    assert await second.state() == await table.state()


@pytest.mark.parametrize(
    ("line", "times", "claimed"),
    [
        (b"[" + b"[]," * 6_000_000 + b"[]]", 1, 1),
        (b'["\\\\",' + b"0," * 2_000_000 + b'"x"]', 1, 1),
        (b'"' + b"a" * 300_000 + b'"', 1, 1),
        (b"{}", 300_000, 300_000),
        (b"{}", 1000, 999),
    ],
    ids=["lists", "numbers", "one string", "many lines", "miscounted"],
)
def test_a_heavy_archive_is_refused_before_it_is_parsed(line, times, claimed):
    head, end = b'{"archive":"roundkeeper-campaign","format":1}\n', b'{"line":"end","lines":%d}\n' % claimed
    content = gzip.compress(head + (line + b"\n") * times + end, 1)
    with patch.object(archive, "from_json", side_effect=AssertionError("parsed")), pytest.raises(ArchiveDamaged):
        list(archive.read(io.BytesIO(content), archive.UNPACKED_LIMIT, JobProgress()))


async def test_a_crowd_with_all_its_gear_comes_along(table):
    def crowd(weight):
        gear = "".join(f",,Gun {n},20\n" for n in range(50))
        return upload("name,weight,weapon,damage\n" + "".join(f"Extra {n},{weight}\n{gear}" for n in range(25)))

    await table.gm("/init start system:ronde")
    await table.ana("/sheet import", file=crowd(60))
    for n in range(12):
        await table.gm(f"/init add sheet:Extra {n}")
    await table.gm("/init begin")
    await table.ana("/sheet import", file=crowd(70))
    new = elsewhere(table)
    await new.gm("/campaign import", file=await archive_of(table.gm))
    assert await new.state() == await table.state()
    assert await filed(new) == await filed(table)


async def test_a_sheet_once_given_to_nobody_does_not_spoil_the_archive(table):
    await table.cybersuit()
    name, content = await archive_of(table.gm)
    content = gzip.compress(gzip.decompress(content).replace(b'"owner":%d' % table.ana.id, b'"owner":0'))
    new = table.second_server()
    await new.gm("/campaign import", file=(name, content))
    assert (await filed(new))["Aegis"].owner == 0


async def test_an_import_names_the_campaign_whose_channel_it_takes(table):
    await table.cybersuit()
    file = await archive_of(table.gm)
    await table.gm("/init end")
    admin = table.player("admin", discord.Permissions(manage_channels=True))
    await table.gm("/campaign gm", user=admin.actor)
    assert "`/campaign link campaign:`" in (await admin("/campaign import", file=file)).text
    assert table.said("**Cybersuit** goes on here")


async def test_an_import_that_takes_another_name_says_so(table):
    await table.gm("/campaign create name:Saga")
    file = await archive_of(table.gm)
    answer = await table.gm.at(table.server.channel("elsewhere"))("/campaign import", file=file)
    assert "called **Saga**, so this one is **Saga 2**" in answer.text
