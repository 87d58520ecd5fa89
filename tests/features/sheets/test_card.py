"""A sheet's card, and changing the sheet from it."""

import pytest

from bot.features.cards import fields, recipes
from rules import limits
from tests.games_from_files import joust
from tests.stale import deliver
from tests.table import GAMES


async def opened(player, *labels, sheet=""):
    """What the card leads to by these buttons and choices."""
    answer = await player(f"/sheet show {sheet and 'sheet:' + sheet}".strip())
    for label in labels:
        answer = await (player.click if label in answer.buttons else player.pick)(label, answer)
    return answer


async def test_with_no_name_it_is_ones_own_and_only_its_owner_or_a_gm_can_change_it(table):
    await table.cybersuit()
    await table.ana("/sheet suit name:Spare power:1 mobility:1 defense:1")
    own = await opened(table.ana)
    assert "Aegis" in own.text and "Spare" in (await table.ana.pick("Spare", own)).text
    assert "no sheet" in await table.bob.refused("/sheet show")
    assert list((await opened(table.bob, sheet="Aegis")).buttons) == ["🎒 Gear"]
    form = await opened(table.gm, "✏️ Edit", "✏️ 1", sheet="Aegis")
    assert "not your sheet" in (await deliver(table.bob, form.dialog["custom_id"], {"power": "1"})).text
    npc = await opened(table.gm, sheet="Drone")
    assert "Drone" not in (refusal := await deliver(table.ana, npc.buttons["🎒 Gear"])).text and refusal.refused


async def test_stats_change_at_once_until_the_sheet_has_fought_and_are_then_one_request(table):
    await table.cybersuit(begin=False)
    form = await opened(table.ana, "✏️ Edit", "✏️ 1")
    assert form.fields == {"name": "Aegis", "power": "8", "mobility": "4", "defense": "6", "level": "1"}
    assert "Power **9**" in (await table.ana.submit(form, name="Égide", power="9")).text
    assert "changed since" in (await deliver(table.ana, form.dialog["custom_id"], form.fields)).text
    await table.gm("/init begin")
    await table.ana.submit(await opened(table.ana, "✏️ Edit", "✏️ 1"), defense="7", level="2")
    assert (await table.unit("Égide"))["max_hp"] == 150
    await table.gm.click("Approve")
    assert "Level **2** · Power **9** · Mobility **4** · Defense **7**" in (await opened(table.ana)).text


async def test_gear_is_added_changed_and_dropped_and_a_slip_keeps_the_form(table):
    await table.ronde(begin=False)
    await table.ana.submit(
        await opened(table.ana, "🎒 Gear", "➕ Armour"), name="Vest", quality="good", covers="energy"
    )
    taken = await table.ana.submit(await opened(table.ana, "🎒 Gear", "➕ Weapon"), name="pistol", damage="2d6")
    assert "already called" in taken.text
    again = await table.ana.click("Back to the form", taken)
    assert "**Sabre** · 2d6 · melee" in (await table.ana.submit(again, name="Sabre", type="mêlée")).text
    form = await opened(table.ana, "🎒 Gear", "Pistol", "✏️ 1")
    assert "**Pistol** · 25 · ballistic · Ammunition 6/6" in (await table.ana.submit(form, damage="25", ammo="6")).text
    await opened(table.ana, "🎒 Gear", "Sabre", "Drop it")
    shown = (await opened(table.ana)).text
    assert "**Vest** · good" in shown and "Sabre" not in shown


async def test_an_ability_takes_a_kind_and_a_short_form(table):
    await table.cybersuit()
    form = await opened(table.ana, "🎒 Gear", "➕ Ability", "Hinders on a hit")
    await table.ana.submit(form, name="Net", condition="stunned", rounds="1", uses="2")
    assert "Net" not in (await opened(table.ana)).text
    await table.gm.click("Approve")
    assert "**Net**: stunned for 1 round on a hit; 2 uses a fight" in (await opened(table.ana)).text


@pytest.mark.parametrize("game", [game for game in GAMES if game.rules.game_file], ids=lambda game: game.title)
def test_every_recipe_makes_gear_and_every_field_is_on_a_form(game):
    t, typed = GAMES.languages["en"], {"damage": "2", "heal": "2", "condition": "stunned", "when": "start"}
    for sheet in game.samples(t):
        abilities = [recipe for recipe in recipes.of(t, sheet).values() if recipe.ability]
        assert len(abilities) >= 8
        for recipe in abilities:
            given = {name: typed[name] for name in (*recipe.needs, *{"heal"} & {*recipe.asks})}
            assert sheet.with_gear(sheet.written(recipe.form, {"name": "New", **given, **recipe.preset})).item("New")
        for form in (sheet, *sheet.gear):
            groups = fields.groups(sheet, form)
            assert max(map(len, groups)) <= fields.ENTRIES
            assert {b.name for group in groups for b in group} | {"name"} == set(fields.blanks_of(sheet, type(form)))


async def test_a_counter_is_spent_at_once_and_a_gain_is_asked_for(table):
    await table.cybersuit()
    await table.gm("/counter sheet:Aegis name:Credits set:50")
    assert "Credits **30**" in (await table.ana.submit(await opened(table.ana, "🪙 Counters"), amount="20")).text
    assert (await table.ana.submit(await opened(table.ana, "🪙 Counters"), amount="-20")).refused
    await table.ana.submit(await opened(table.ana, "🪙 Counters"), way="Gain", amount="5", reason="Tips")
    assert (await table.unit("Aegis"))["counters"] == {"Credits": 30}
    await table.gm.click("Approve")
    assert (await table.unit("Aegis"))["counters"] == {"Credits": 35}


async def test_a_copys_card_changes_that_copy_and_shows_its_conditions(table):
    await table.cybersuit(drones=2)
    await table.gm("/condition add unit:Drone 2 name:Dug in ac:2")
    shown = await table.gm.submit(await opened(table.gm, "✏️ Edit", "✏️ 1", sheet="Drone 2"), mobility="7")
    assert "Dug in (AC +2) · AC 14" in shown.text and (await table.unit("Drone 1"))["ac"] == 11


async def test_a_games_own_stat_is_on_the_form_and_its_counter_is_not(table):
    await joust(table)
    form = await opened(table.gm, "✏️ Edit", "✏️ 1", sheet="Bayard")
    stat = list(form.fields)[1]
    assert "élan" not in form.fields
    await table.gm.submit(form, **{stat: "+2"})
    assert (await table.unit("Bayard"))["stats"][stat] == 2


@pytest.mark.slow
async def test_a_full_sheet_fits_a_screen_and_can_be_read_whole(table):
    await table.ronde(begin=False)
    names = [f"{'Long name ' * 3}{number:02}" for number in range(limits.GEAR - 1)]
    for name in names:
        await table.ana(f"/sheet ability sheet:Léa name:{name} damage:2d6 condition:stunned rounds:2 uses:3 cooldown:2")
    for number in range(limits.SHEET_NOTES):
        await table.ana(f"/sheet note sheet:Léa name:Note {number} text:{'words ' * 332}end{number}x")
    front = await opened(table.bob, sheet="Léa")
    assert len(front.text) < 1200 and "Pistol" in front.text
    for label, wanted in (("🎒 Gear", names), ("📖 Notes", [f"end{n}x" for n in range(limits.SHEET_NOTES)])):
        pages = [await deliver(table.bob, front.buttons[label])]
        while onward := next((each for each in pages[-1].buttons if each.startswith("▶")), None):
            pages.append(await table.bob.click(onward, pages[-1]))
        assert all(len(page.messages) == 1 for page in pages) and all(each in str(pages) for each in wanted)
