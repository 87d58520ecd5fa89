import json
import random
import re

import pytest

from tests.chaos import next_command

# Nothing that a player may learn adds up to a number of this shape by chance.
MARKERS = re.compile(r"(?i)ghost|marker|(?<![\d.:])(?:83\d\d|77\d7)(?!\d)")
CASTS = {
    "cybersuit": (
        "suit name:{} power:3 mobility:3 defense:9",
        "suit name:{} power:2 mobility:7707 defense:335 dexterity:1 shield:7717 npc:true",
        "mod sheet:Foe name:MarkerMod ac:20",
    ),
    "ronde": (
        "person name:{} weight:60 hp:300",
        "person name:{} weight:7707 hp:8399 shield:7717 npc:true",
        "armour sheet:Foe name:MarkerVest quality:good maker:MarkerWorks",
    ),
    "fleet": (
        "ship name:{} fighters:9 bombers:3",
        "ship name:{} hull:8399 fighters:20 bombers:7707 shield:7717 npc:true",
        "armour sheet:Foe name:MarkerPlate quality:good",
    ),
}
IN_THE_DARK = [
    "/damage target:Ghost amount:5",
    "/action move unit:Ghost to:MarkerRoof",
    "/condition add unit:Ghost name:MarkerHex",
    "/condition add unit:Foe name:Warded attack:0 ac:7727",
    "/heal target:Foe amount:7737 temporary:true",
    "/orders set unit:Foe do:pass to:MarkerPlan when:late",
    "/roll dice:7747 reason:MarkerRoll secret:true",
    "/init set unit:Ghost side:MarkerSide",
    "/undo steps:1",
]


async def everything_readable(table, player):
    found = []
    for line in ("/status", "/status unit:Foe", "/status unit:Gho", "/shield unit:Foe", "/catchup", "/inbox", "/help"):
        found.append((await player.tries(line)).text)
    for line in (
        "/sheet list",
        "/sheet export sheet:Foe",
        "/sheet show sheet:Foe",
        "/sheet show sheet:Ghos",
        "/attack target:Ghos",
        "/odds target:Foe",
    ):
        found.append((await player.tries(line)).text)
    for line in ("/sheet export format:toml", "/sheet export format:csv", "/privacy export"):
        found.append((await (await player(line)).file()).decode(errors="replace"))
    for log in ("fight", "campaign"):
        for form in ("json", "markdown", "html", "bbcode"):
            found.append((await (await player(f"/log export format:{form} of:{log}")).file()).decode())
        found.append((await player(f"/log show of:{log}")).text)
    for command in table.bot.tree.walk_commands():
        for option in (option for option in getattr(command, "parameters", ()) if option.autocomplete):
            names = {other.display_name for other in command.parameters} - {option.display_name}
            filled = dict.fromkeys(names & {"unit", "target", "sheet"}, "Foe")
            found.append(json.dumps(await player.suggestions(command.qualified_name, option.display_name, **filled)))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("game", CASTS)
async def test_no_secret_reaches_anything_a_player_can_read(table, game):
    hero, foe, gear = CASTS[game]
    await table.gm(f"/init start system:{'ronde' if game == 'fleet' else game}")
    await table.gm("/campaign set setting:declarations value:sealed")
    for player, name in ((table.ana, "Alpha"), (table.bob, "Beta")):
        await player(f"/sheet {hero.format(name)}")
        await player("/init join")
    for line in (f"/sheet {foe.format('Foe')}", f"/sheet {gear}", f"/sheet {foe.format('Ghost')}"):
        assert (await table.gm(line)).private
    for line in ("/init add sheet:Ghost hidden:true", "/init add sheet:Foe", "/init begin"):
        await table.gm(line)
    chance, seen, floor = random.Random(game), [], await table.steps()
    for _ in range(100):
        player, line = next_command(chance, table, game, ["Alpha", "Beta", "Foe"], IN_THE_DARK * 2)
        if line.startswith("/undo") and await table.steps() < floor + 20:
            continue
        answer = await player.tries(line)
        seen.append(line if not answer.private else "")  # Discord shows a public answer's options
        stored = table.env.backend.messages[table.channel.id]
        for message in table.read(table.channel, [m.id for m in stored.values() if m.visible_to(table.ana.id)][-4:]):
            seen += [message.content, *(button.custom_id for row in message.components for button in row.children)]
        seen.append(table.tracker)
    seen += await everything_readable(table, table.ana)
    assert [(match[0], text[:300]) for text in seen if (match := MARKERS.search(text))] == []
    for_the_gm = str(await everything_readable(table, table.gm))
    assert all(marker in for_the_gm for marker in ("Ghost", "Marker"))


async def test_a_hidden_copy_leaves_no_gap_in_the_numbers(table):
    await table.cybersuit(drones=2)
    public = len(table.public())
    await table.gm("/init add sheet:Drone hidden:true")
    assert len(table.public()) == public
    await table.gm("/init add sheet:Drone")
    assert [unit["name"] for unit in (await table.ana.state())["units"]].count("Drone 3") == 1
    assert (await table.gm("/attack target:Aegis unit:Drone A")).private
    assert "**Drone 4** appears!" in table.last.content


async def test_a_players_sheet_may_share_a_secret_npcs_name(table):
    await table.ronde()
    await table.bob("/sheet person name:Merc weight:50")
    assert "Weight **50**" in (await table.bob("/sheet show sheet:Merc")).text
    assert "Weight **90**" in (await table.gm("/sheet show sheet:Merc (NPC)")).text


async def test_an_npcs_roll_shows_its_total_alone(table):
    await table.cybersuit()
    await table.ana("/turn end")
    table.dice(d20=15, d8=5)
    assert (await table.gm("/attack target:Aegis bonus:1")).private
    assert "attack roll 18 against AC 9" in table.last.content
    assert "d8" not in table.last.content


async def test_with_players_on_two_sides_the_channel_sees_only_bands(table):
    await table.ronde(begin=False)
    await table.bob("/sheet person name:Marc weight:80 hp:137")
    await table.gm("/init add sheet:Marc side:rebels")
    assert "HP" not in table.tracker
    assert "137" in (await table.bob("/status")).text
    assert "137" not in (await table.ana("/status")).text
    await table.ana.refused("/sheet show sheet:Marc")


async def test_enemy_stats_can_be_shown(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:enemy-stats value:shown")
    assert "100/100 HP" in table.tracker
    await table.ana.refused("/sheet show sheet:Drone")


async def test_a_secret_roll_is_for_its_roller_and_the_gms(table):
    await table.ronde()
    table.dice(d6=[1, 6, 5, 4])
    answer = await table.ana("/roll dice:4D6KH3+900 secret:true")
    assert answer.private
    assert "**915**" in answer.text
    assert "915" in (await table.gm("/log show")).text
    assert "**915**" not in (await table.bob("/log show")).text


async def test_a_player_among_the_enemy_does_not_open_its_numbers_to_the_channel(table):
    await table.cybersuit(drones=2)
    await table.gm("/init set unit:Drone 1 controller:bob")
    await table.gm("/init remove unit:Aegis")
    assert "HP" not in table.tracker + (await table.ana("/status")).text
    assert "100/100 HP" in (await table.bob("/status")).text


async def test_an_enemy_that_is_handed_over_opens_its_own_numbers_alone(table):
    await table.cybersuit(drones=2)
    await table.gm("/init set unit:Drone 1 controller:ana")
    for player, known in ((table.ana, ["Aegis", "Drone 1"]), (table.bob, ["Aegis"])):
        assert sorted(unit["name"] for unit in (await player.state())["units"] if "hp" in unit) == known
