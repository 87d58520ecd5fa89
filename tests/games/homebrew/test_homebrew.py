"""A game from a file has all that the books have, through the bot."""

import pytest

from bot.features.sheets import stats
from rules.homebrew.sheet import SCHEMA, Character
from rules.refusal import Refusal
from tests.games_from_files import FOILS, TAVERN, tavern, toml
from tests.table import GAMES, text_of


def typed(text):
    return stats.read(GAMES.languages["en"], Character, SCHEMA.load(TAVERN), text)


@pytest.mark.parametrize(
    "text",
    [
        "might 3, ruse aiguë 4",
        "MIGHT: 3; Ruse_Aigue=4",
        "might 3 ruse 4",
        "might:3\nruse aigue: +4\n",
        "3 might, 4 ruse",
        "might3,ruse4",
        "might 3,ruse 4",
    ],
)
def test_stats_are_read_as_people_type_them(text):
    assert typed(text) == {"might": 3, "ruse aiguë": 4}


@pytest.mark.parametrize(
    ("text", "code"), [("might", "stats-unread"), ("wit 2", "no-such-stat"), ("might 1, might 2", "stat-twice")]
)
def test_no_typed_stat_is_dropped_in_silence(text, code):
    with pytest.raises(Refusal) as refused:
        typed(text)
    assert refused.value.code == code


async def test_join_asks_for_the_stats_and_the_buttons_play_a_turn(table):
    await table.gm("/game import", file=toml(TAVERN))
    await table.gm.click("🎬 Try it on sample NPCs")
    form = await table.ana.click("Join")
    assert form.fields == {"name": "", "might": "2", "ruse aiguë": "1", "say": ""}
    assert "between 0 and 5" in (await table.ana.submit(form, name="Nell", **{"ruse aiguë": "6"})).text
    await table.ana.submit(await table.ana.click("Join"), name="Nell", might="3")
    table.dice(d20=[2, 2, 19, 9], d4=3)
    await table.gm.click("Begin")
    await table.ana.submit(await table.ana.click("Attack"), say="Cheers!")
    post = text_of(table.posts()[-1])
    assert "Cheers!" in post and "attack d20 (9) + 3 might = 12" in post and "d4 (3) + 3 might = 6" in post


async def test_many_stats_share_one_entry_and_a_game_with_no_weapons_asks_for_one(table):
    text = TAVERN.partition("[[weapon]]")[0].replace("might = 2", "might = 2\ndamage = 0")
    await table.gm("/game import", file=toml(text))
    await table.gm("/init start")
    form = await table.ana.click("Join")
    assert form.fields["stats"] == "might: 2\ndamage: 0\nruse aiguë: 1"
    await table.ana.submit(form, name="Nell", stats="damage: 4", weapon="Axe", damage="d6 + damage")
    nell = await table.unit("Nell")
    assert (nell["stats"]["damage"], nell["weapons"][0]["name"]) == (4, "Axe")


async def test_a_book_asks_for_the_stats_that_a_campaign_adds(table):
    await table.gm("/game set game:cybersuit rule:stats.luck value:2")
    await table.gm("/game set rule:figures.ac value:5 + mobility + luck")
    await table.gm("/init start")
    await table.ana.submit(await table.ana.click("Join"), name="Aegis", stats="luck 3")
    assert (await table.unit("Aegis"))["ac"] == 12
    assert "luck **3**" in (await table.ana("/sheet show sheet:Aegis")).text


async def test_an_npcs_working_is_the_gms_and_its_result_is_everyones(table):
    await tavern(table)
    await table.ana("/turn end")
    table.dice(d20=20, d4=3)
    told = (await table.gm("/gm run")).text
    assert "**Lout** hits **Nell** for **8** · *Crunch*" in told and "natural 20" in told and "might" not in told
    assert "2 × d4 (3) + 2 might = 8" in (await table.gm("/log show")).text
    assert "Dizzy (attack −2" in table.tracker


async def test_a_sum_over_a_secret_figure_is_not_shown(table):
    await tavern(table)
    await table.gm("/game set rule:results.hit.damage value:weapon + 9 - target.ruse_aigue")
    table.dice(d20=15, d4=3)
    told = (await table.ana("/attack target:Lout")).text
    assert "for **8**" in told and "d4" not in told and "13" not in told
    assert "d4" not in str(await table.ana.state())
    assert "d4 (3) + 9 − 4 ruse aiguë = 8" in (await table.gm("/log show")).text


async def test_a_counter_is_spent_shown_and_refilled(table):
    await tavern(table)
    table.dice(d20=1)
    await table.ana("/action use item:Stool target:Lout say:Hup!")
    assert table.said("spends 4 breath, and has 3 left") and table.said("**Nell** takes **2** in the attempt")
    assert "breath 3/7" in table.tracker and "breath 6" not in table.tracker
    await table.gm("/init set unit:Nell extra:true")
    assert "costs 4 breath" in await table.ana.refused("/action use item:Stool target:Lout")
    await table.ana("/sheet edit sheet:Nell field:breath value:+4")
    assert (await table.state())["pending"] == [{"kind": "edit", "unit": "Nell"}]
    await table.gm.click("Refuse")
    await table.gm("/init end")
    assert "breath **7/7**" in (await table.ana("/sheet show sheet:Nell")).text


async def test_the_games_gear_follows_its_file_unless_a_sheet_has_its_own(table):
    await tavern(table)
    assert "every sheet" in await table.gm.refused("/sheet drop sheet:Nell name:Tankard")
    await table.gm("/sheet edit sheet:Nell gear:Tankard field:damage value:d12 + might")
    await table.gm("/game set rule:weapon.tankard.damage value:d6")
    assert "**Tankard** · d6" in (await table.gm("/sheet show sheet:Lout")).text
    assert "**Tankard** · d12 + might" in (await table.gm("/sheet show sheet:Nell")).text
    await table.gm("/sheet drop sheet:Nell name:Tankard")
    assert "**Tankard** · d6" in (await table.gm("/sheet show sheet:Nell")).text


async def test_a_failing_formula_refuses_the_move_and_pings_the_gm_once(table):
    await tavern(table)
    await table.gm("/game set rule:rolls.attack value:d20 / (might - 3)")
    for _ in range(2):
        refusal = await table.ana.refused("/attack target:Lout say:Take that!")
        assert "`rolls.attack` divides by zero" in refusal and "Take that!" in refusal
    (ping,) = [message for message in table.public() if "a move was refused" in message.content]
    assert "`rolls.attack`" in ping.content and f"<@{table.gm.id}>" in ping.content


async def test_a_game_with_no_results_leaves_each_attack_on_the_desk(table):
    await table.gm("/game import", file=toml('name = "Free"\nfigures.hp = 10'))
    await table.gm.click("🎬 Try it on sample NPCs")
    await table.ana.submit(await table.ana.click("Join"), name="Nell")
    await table.gm("/init set unit:Nell initiative:1")
    await table.gm("/init begin")
    assert "the GM tells how it goes" in (await table.ana("/attack target:Henchman 1")).text
    assert "**Nell** attacks **Henchman 1**" in (await table.gm("/gm desk")).text
    assert "the GM rules on it" in await table.ana.refused("/odds target:Henchman 1")


async def test_a_brisk_declared_game_plays_itself_to_a_summary_and_a_book(table):
    await table.gm("/game import", file=toml(FOILS))
    await table.gm("/campaign pace style:brisk")
    await table.gm("/init start")
    await table.ana.submit(await table.ana.click("Join"), name="Nell")
    await table.gm("/sheet create name:Rival npc:true")
    await table.gm("/init add sheet:Rival")
    await table.gm("/init begin")
    for _ in range(3):
        table.dice(d6=[6, 1])
        await table.ana.submit(await table.ana.click("Declare"), say="En garde.")
    assert table.said("**Rival** is beaten") and (await table.state())["pending"] == []
    assert "Nell" in (await table.gm.click("End the fight")).text
    book = (await (await table.ana("/story export format:markdown")).file()).decode()
    assert "A Foils fight" in book and "En garde." in book and "Point" in book


async def test_sheets_and_scenes_stay_with_their_own_game(table):
    await tavern(table)
    await table.gm("/init save name:Last orders")
    await table.gm("/init end")
    await table.gm("/game import", file=toml(FOILS))
    await table.gm("/init start system:Foils")
    assert "Foils" in await table.gm.refused("/init add sheet:Lout")
    assert "no living sheet" in await table.ana.refused("/init join")
    await table.gm("/init end")
    await table.gm("/init start scene:Last orders")
    assert (await table.state())["system"] == "Tavern"
    assert "Tavern" in (await table.gm("/sheet list")).text and not table.said("own:")


async def test_declared_rounds_tell_initiative_and_extra_actions(table):
    text = 'name = "Duel"\n[figures]\nhp = 9\n[turns]\norder = "declared"\ninitiative = "d12"'
    await table.gm("/game import", file=toml(text))
    await table.gm.click("🎬 Try it on sample NPCs")
    table.dice(d12=[7, 3])
    assert "initiative: 7" in (await table.gm("/init begin")).text
    await table.gm("/init set unit:Henchman 2 initiative:11 extra:true")
    log = (await table.gm("/log show")).text
    assert "initiative is set to 11" in log and "gets an extra action" in log


async def test_the_desk_heals_a_character_that_is_disabled(table):
    await table.gm("/game import", file=toml('name = "Duel"\n[figures]\nhp = 9\n[health]\ndies_at = -5'))
    await table.ana("/sheet create name:Nell")
    await table.gm("/damage target:Nell amount:10")
    await table.gm.click("1. Treat", await table.gm("/gm desk"))
    assert "9/9" in (await table.ana("/sheet show sheet:Nell")).text
