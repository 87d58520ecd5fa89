"""A campaign's games come along, with every text that they have had."""

import gzip
import json

from bot.features.archives import archive, games
from rules.game_file.schema import digest_of
from tests.features.archives.test_archives import edited, elsewhere, last
from tests.files import archive_of, everything, filed
from tests.games_from_files import JOUST, add_game, hp, joust, set_rule, strike


async def moved(table):
    """The table on another server, after a restart that leaves no game in memory."""
    new = elsewhere(table)
    await new.gm("/campaign import", file=await archive_of(table.gm))
    await table.restart()
    return new


async def test_a_fight_goes_on_and_undo_reaches_back_across_a_change(table):
    await joust(table)
    await table.gm("/init save name:Lists")
    await set_rule(table.gm, "figures.hp", "50")
    new = await moved(table)
    assert (await new.state(), await filed(new)) == (await table.state(), await filed(table))
    await strike(new, new.ana)
    assert await hp(new.gm) == {"Bayard": (50, 50), "Squire": (45, 50)}
    await new.gm("/undo steps:2")
    assert await hp(new.gm) == {"Bayard": (30, 30), "Squire": (20, 20)}
    await new.gm("/init end")
    await new.gm("/init start scene:Lists")
    await new.ana("/init join")
    assert (await hp(new.gm)).keys() == {"Bayard", "Squire"}


async def test_an_ended_fight_keeps_its_numbers_and_its_turns(table):
    await joust(table)
    await strike(table, table.ana)
    await table.gm("/init end")
    await add_game(table.gm, JOUST.replace("10 + 5", "70 + 5").replace("[turns]", '[turns]\norder = "declared"'))
    new = await moved(table)
    assert await hp(new.gm) == {"Bayard": (30, 30), "Squire": (15, 20)}
    assert (await filed(new))["Bayard"].max_hp == 90


async def test_what_only_an_earlier_edition_allowed_comes_along(table):
    gm = table.gm
    await joust(table)
    await gm("/sheet weapon sheet:Bayard name:Mace damage:d8 + agilité")
    await gm("/sheet ability sheet:Bayard name:Rally heal:agilité spends:agilité élan")
    await strike(table, table.ana)
    await add_game(gm, 'name = "Joust"\n[stats]\nvigueur = { max = 1 }\n[figures]\nhp = 40\n')
    await add_game(gm, JOUST.replace('"agilité" = 1', "").replace("agilité", "1").replace("max = 9", "max = 3"))
    await add_game(gm, 'based_on = "ronde"\n[armour."légendaire"]\nstops = 90\nwear = 25\n')
    await set_rule(gm, "stats.defense", "{ min = 0 }", game="cybersuit")
    hall = gm.at(await table.thread("hall"))
    await hall("/sheet person name:Merc weight:90 npc:true")
    await hall("/sheet armour sheet:Merc name:Relic quality:légendaire")
    await hall("/sheet suit name:Wreck power:2 mobility:2 defense:0 npc:true")
    await add_game(gm, 'based_on = "ronde"\n')
    await add_game(gm, 'based_on = "cybersuit"\n')
    new = await moved(table)
    assert await filed(new) == await filed(table)
    assert (await filed(new))["Bayard"].custom["vigueur"] == 4
    assert await new.state() == await table.state()


async def test_a_game_that_was_taken_back_is_in_the_log_and_not_in_play(table):
    await add_game(table.gm)
    for line in ("/sheet create name:Squire npc:true", "/init start", "/init add sheet:Squire"):
        await table.gm(line)
    await table.gm.click("Undo and delete", on=await table.gm("/undo steps:4"))
    new = await moved(table)
    assert await filed(new) == {}
    assert "Joust" not in (await new.gm.suggestions("init start", "system")).values()


def replacing_the_text(text):
    """With its digest, wherever that stands."""

    def forge(content):
        lines = [json.loads(line) for line in gzip.decompress(content).splitlines()]
        line = next(line for line in lines if line.get("text") == [JOUST])
        line["text"] = [text[at : at + 8192] for at in range(0, len(text), 8192)]
        plain = "".join(json.dumps(line) + "\n" for line in lines)
        return gzip.compress(plain.replace(line["digest"], digest_of(text)).encode())

    return forge


def games_of(lines):
    return last(lines, "campaign")["charter"][1]["games"]


def without_the_text(lines):
    lines.remove(next(line for line in lines if line.get("text") == [JOUST]))
    lines[-1]["lines"] -= 1


def with_games(count):
    def forge(lines):
        for n in range(2, count + 1):
            text = f'name = "Game {n}"\n[figures]\nhp = 1\n'
            lines.insert(2, {"line": "game", "digest": digest_of(text), "text": [text]})
            games_of(lines)[f"own:{n}"] = digest_of(text)
        lines[-1]["lines"] += count - 1

    return edited(forge)


FORGED = [
    (edited(lambda lines: last(lines, "game")["text"].append("# more")), "inconsistent"),
    (edited(without_the_text), "inconsistent"),
    (replacing_the_text(JOUST.replace("8 + agilité", "8 + luck")), "inconsistent"),
    (replacing_the_text(JOUST + "a.b.c.d.e.f.g.h.i = 1\n"), "inconsistent"),
    (replacing_the_text(JOUST + "# " + "é" * 40_000), "inconsistent"),
    (replacing_the_text(JOUST + "#" * 70_000), "damaged"),
    (replacing_the_text('based_on = "ronde"\n[figures]\nhp = 7\n'), "inconsistent"),
    (replacing_the_text(JOUST.replace("Joust", "Ronde")), "inconsistent"),
    (with_games(11), "inconsistent"),
    (edited(lambda lines: games_of(lines).update(cybersuit=games_of(lines)["ronde"])), "inconsistent"),
    (edited(lambda lines: games_of(lines).update(ronde=digest_of(JOUST))), "inconsistent"),
    (edited(lambda lines: games_of(lines).update({"own:2": digest_of(JOUST)})), "inconsistent"),
    (edited(lambda lines: games_of(lines).pop("own:1")), "inconsistent"),
    (edited(lambda lines: last(lines, "sheet")["sheet"][1].update(game="own:2")), "inconsistent"),
    (edited(lambda lines: last(lines, "sheet")["sheet"][1].update(game="ronde")), "inconsistent"),
    (edited(lambda lines: last(lines, "sheet")["sheet"][1]["custom"].update(vigueur=1 << 70)), "inconsistent"),
    (edited(lambda lines: last(lines, "step")["state"][1].update(edition="")), "inconsistent"),
    (edited(lambda lines: last(lines, "step")["record"][1]["games"].update(ronde=["0" * 24, ""])), "inconsistent"),
]


async def test_forged_games_are_refused_whole(table):
    await joust(table)
    await set_rule(table.gm, "figures.hp", "120", game="ronde")
    name, content = await archive_of(table.gm)
    new, before = table.second_server(), await everything(table)
    for number, (forge, words) in enumerate(FORGED):
        assert words in await new.gm.refused("/campaign import", file=(name, forge(content))), number
    assert await everything(table) == before
    await new.gm("/campaign import", file=(name, with_games(10)(replacing_the_text(JOUST + "# é" * 9000)(content))))


async def test_an_archive_has_room_for_only_so_many_texts(table, monkeypatch):
    await joust(table)
    await set_rule(table.gm, "figures.hp", "50")
    file, new = await archive_of(table.gm), table.second_server()
    for limit in ("MOST_GAME_TEXTS", "GAME_BYTES"):
        with monkeypatch.context() as patch:
            patch.setattr(archive, limit, 1)
            assert "versions of a campaign's games" in await table.gm.refused("/campaign export")
            assert "versions of a campaign's games" in await new.gm.refused("/campaign import", file=file)
    monkeypatch.setattr(games, "AT_HAND", 1)
    with monkeypatch.context() as patch:
        patch.setattr(games, "MOST_READ", 3 * len(JOUST))
        assert "inconsistent" in await new.gm.refused("/campaign import", file=file)
    await new.gm("/campaign import", file=file)


async def test_a_person_whose_hp_follows_a_formula_comes_through(table):
    await table.ronde()
    await table.gm("/game set rule:figures.hp value:weight")
    archive, elsewhere = await (await table.gm("/campaign export")).file(), table.second_server()
    await elsewhere.gm("/campaign import", file=("saga.roundkeeper.gz", archive))
    assert "60/60 HP" in (await elsewhere.gm("/sheet show sheet:Léa")).text
