import re

import discord
import pytest

from tests.features.log.test_readers import private_thread
from tests.table import buttons_of

MANAGE_CHANNELS, MANAGE_SERVER = discord.Permissions(manage_channels=True), discord.Permissions(manage_guild=True)


async def test_a_new_campaign_does_not_take_a_channel_from_under_a_private_lobby(table):
    boss = table.player("boss", MANAGE_CHANNELS)
    await boss("/campaign create name:One")
    await boss("/init start system:cybersuit private:true")
    assert "private lobby" in await boss.refused("/campaign create name:Two")


async def test_threads_hold_separate_fights_of_one_campaign(table):
    first, second = await table.thread("Alley"), await table.thread("Roof")
    await table.gm.at(first)("/init start system:ronde")
    await table.gm.at(first)("/sheet person name:Merc weight:90 npc:true")
    await table.ana.at(second).refused("/init start")
    await table.gm.at(second)("/init start")
    await table.gm.at(second)("/init add sheet:Merc")
    assert [len((await table.gm.at(thread).state())["units"]) for thread in (first, second)] == [0, 1]


async def test_a_forum_post_is_a_campaign_of_its_own(table):
    forum = table.server.guild.create_forum_channel("stories")
    first, second = await table.thread("One", forum), await table.thread("Two", forum)
    await table.gm.at(first)("/init start")
    await table.ana.at(second)("/init start")
    await table.gm.at(second).refused("/init end")


async def test_campaigns_on_one_server_are_sealed_from_one_another(table):
    await table.ronde()
    await table.gm("/damage target:Léa amount:100")
    rival = table.bob.at(table.server.channel("rival"))
    await rival("/init start system:ronde")
    assert await rival.suggestions("init add", "sheet") == {"party": "party"}
    await rival.refused("/init add sheet:Merc")
    await rival.refused("/gm approve request:Léa")
    await rival.refused("/init end encounter:#1")
    assert "Léa" not in (await rival("/gm desk")).text
    assert (await table.bob.click("Approve")).refused


async def test_a_gm_is_offered_the_campaign_they_already_run(table):
    await table.ronde()
    there = table.gm.at(table.server.channel("second"))
    await there.click("table", await there("/init start"))
    await there("/init add sheet:Merc")
    (channels,) = (line for line in (await there("/campaign show")).text.splitlines() if line.startswith("Channels: "))
    assert channels.count("<#") == 2


async def test_the_most_specific_link_wins(table):
    category = table.server.guild.create_category("games")
    first, second = (table.server.channel(name, category=category) for name in ("first", "second"))
    boss, other = table.player("boss", MANAGE_CHANNELS), table.player("other", MANAGE_CHANNELS)
    await boss("/campaign create name:Saga")
    await boss("/campaign link", channel=category)
    assert "Manage Channels" in await table.ana.at(second).refused("/campaign create name:Mine")
    await other.at(second)("/campaign create name:Aside")
    assert "another campaign" in await other.at(second).refused("/campaign link", channel=category)
    assert [(await boss.at(place)("/campaign show")).text.split("**")[1] for place in (first, second)] == [
        "Saga",
        "Aside",
    ]
    await other.at(second)("/campaign unlink")
    assert (await boss.at(second)("/campaign show")).text.startswith("**Saga**")


async def test_linking_takes_manage_channels(table):
    await table.gm("/campaign create name:Saga")
    assert "Manage Channels" in await table.gm.refused("/campaign link", channel=table.server.channel("other"))


async def test_co_gms_and_a_gm_role(table):
    await table.ronde()
    await table.bob.refused("/campaign gm user:bob")
    await table.gm("/campaign gm user:bob")
    await table.bob("/round next force:true")
    role = table.server.guild.create_role("Keepers")
    transactions = table.player("keeper", roles=[role])
    await transactions.refused("/round next force:true")
    await table.gm("/campaign gm", role=role)
    await transactions("/round next force:true")
    await table.gm("/campaign gm user:gm remove:true")
    assert "needs a named GM" in await table.bob.refused("/campaign gm user:bob remove:true")
    await table.ana("/action pass")
    assert [user.id for user in table.last.mentions] == [transactions.id]  # who last acted


async def test_manage_server_appoints_a_gm_without_being_one(table):
    await table.ronde()
    admin = table.player("admin", MANAGE_SERVER)
    table.server.guild.remove_member(table.gm.actor)
    await admin.refused("/gm desk")
    await admin("/campaign gm user:bob")
    await table.ana("/action pass")
    assert [user.id for user in table.last.mentions] == [table.bob.id]
    await table.bob("/gm run")


async def test_a_setting_is_announced_and_applies_at_once(table):
    await table.cybersuit()
    await table.ana.refused("/campaign set setting:ac-tie value:miss")
    assert "`hit` and `miss`" in await table.gm.refused("/campaign set setting:ac-tie value:maybe")
    answer = await table.gm("/campaign set setting:AC tie value:MISS")
    assert not answer.private
    assert "A total equal to AC misses" in answer.text
    table.dice(d20=9)
    assert "misses" in (await table.ana("/attack target:Drone")).text
    assert "`ac-tie` **miss**" in (await table.ana("/campaign show")).text


DURATIONS = [
    ("36h", "1 day 12 hours"),
    ("2 days", "2 days"),
    ("1d12h", "1 day 12 hours"),
    ("2 Jours", "2 days"),
    ("1,5 dias", "1 day 12 hours"),
    ("1h30", "1 hour 30 minutes"),
    ("1 semaine et 2 jours", "9 days"),
]


async def test_durations_as_people_type_them(table):
    await table.gm("/campaign create name:Saga")
    for typed, shown in DURATIONS:
        assert f"**{shown}**" in (await table.gm(f"/campaign set setting:deadline value:{typed}")).text, typed


NOT_DURATIONS = ["36", "soon", "-2h", "1m", "999 days"]


async def test_what_is_no_duration_is_refused(table):
    await table.gm("/campaign create name:Saga")
    for typed in NOT_DURATIONS:
        assert "duration" in await table.gm.refused(f"/campaign set setting:deadline value:{typed}"), typed


async def test_deleting_a_campaign_takes_a_confirmation(table):
    await table.ronde()
    await table.ana.refused("/campaign delete")
    question, notice = await table.gm("/campaign delete"), table.last
    assert await table.steps() > 0
    await table.gm.click("Delete it", question)
    assert await table.steps() == 0
    assert "no campaign" in await table.gm.refused("/sheet list")
    assert "out of date" in (await table.ana.click("Declare", on=notice)).text


async def test_a_channel_cannot_be_taken_through_one_of_its_threads(table):
    await table.gm("/campaign create name:Alpha")
    rival, thread = table.player("rival", MANAGE_CHANNELS), await table.thread("Alley")
    await rival.at(table.server.channel("other"))("/campaign create name:Beta")
    await rival.at(thread)("/campaign link campaign:Beta")
    assert "another campaign" in await rival.at(thread).refused("/campaign create name:Gamma")


async def test_deleting_a_campaign_leaves_no_tracker_and_no_button(table):
    await table.ronde()
    await table.ana("/damage target:Merc amount:5")
    side = table.gm.at(await table.thread("Side"))
    await side("/init start")
    await table.gm.click("Delete it", await table.gm("/campaign delete"))
    for channel in (table.channel, side.channel):
        assert channel.pinned_messages() == []
        assert [buttons_of(m) for m in channel.history() if not m.flags.ephemeral and buttons_of(m)] == []
        assert "deleted the campaign" in table.public(channel)[-1].content
    assert table.said("Request from") == 1


@pytest.mark.parametrize("line", ["/init start", "/campaign create name:Mine"])
async def test_a_private_thread_claims_itself_and_not_its_channel(table, line):
    bob = table.bob.at(await private_thread(table, table.bob, table.gm))
    await bob(line)
    await table.gm("/init start system:ronde")
    assert table.channel.mention not in (await bob("/campaign show")).text
    await table.bob.refused("/init end")
    await table.gm.at(bob.channel).refused("/campaign pause")


async def test_the_question_before_a_deletion_is_stale_once_anything_is_played(table):
    await table.ronde()
    asked = await table.gm("/campaign delete")
    await table.bob("/sheet person name:Marc weight:70")
    assert "nothing was deleted" in (await table.gm.click("Delete it", asked)).text
    assert "Marc" in (await table.gm("/sheet list")).text


async def test_the_offer_of_a_pace_overwrites_nothing_that_was_set_by_hand(table):
    offer = await table.gm("/init start")
    await table.gm("/campaign set setting:deadline value:5d")
    assert "out of date" in (await table.gm.click("Brisk", offer)).text
    assert "5 days" in (await table.gm("/campaign show")).text


@pytest.mark.parametrize(
    ("locale", "line", "told"),
    [
        ("fr", "setting:déclarations value:scellées", "`déclarations` sur **scellées**"),
        ("fr", "setting:Qui joue les PNJ value:automatiques", "`tours-des-PNJ` sur **automatiques**"),
        ("fr", "setting:npc-turns value:auto", "`tours-des-PNJ` sur **automatiques**"),
        ("pt-BR", "setting:lembrete value:nenhum", "`lembrete` como **nenhum**"),
        ("en-US", "setting:turnos value:por lado", "`turns` to **sides**"),
    ],
)
async def test_a_setting_is_typed_in_any_language_and_told_in_the_campaigns(table, locale, line, told):
    table.gm.speaks(locale)
    await table.gm("/campaign create name:Saga")
    assert told in (await table.gm(f"/campaign set {line}")).text


async def test_a_command_that_a_message_names_can_be_tapped_but_a_posts_words_stay(table):
    await table.ronde()
    refusal = await table.ana.tries("/narrate text:Try `/help` now.")
    assert re.fullmatch(r".* </help:\d+> .*\n>>> Try `/help` now.", refusal.message.content)
