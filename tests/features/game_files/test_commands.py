"""`/game`, through the bot."""

import re

from rules import limits
from tests.games_from_files import FOILS, TAVERN, add_game, joust, tavern, toml


async def exported(player, line="/game export"):
    return (await (await player(line)).file()).decode()


async def test_a_change_to_a_book_is_one_line_in_the_channel_and_holds_at_once(table):
    await table.cybersuit()
    answer = await table.gm("/game set rule:figures.hp value:30 * defense")
    assert answer.private and "**HP** = `30 * defense`" in answer.text and "Hits: **" in answer.text
    assert table.said("changes the rules of **Cybersuit**: `figures.hp = 30 * defense`")
    assert "180/180" in table.tracker
    await table.restart()
    assert (await table.unit("Aegis"))["max_hp"] == 180
    assert 'hp = "30 * defense"' in await exported(table.ana)


async def test_only_a_gm_changes_a_game(table):
    await tavern(table)
    for line in ("/game set rule:figures.hp value:99", "/game edit"):
        assert "GM" in await table.ana.refused(line)
    assert "GM" in await table.ana.refused("/game import", file=toml(TAVERN))
    assert await exported(table.ana) == TAVERN


async def test_a_change_reaches_no_other_campaign(table):
    await table.cybersuit()
    other = table.second_server()
    await other.cybersuit()
    await table.gm("/game set rule:figures.hp value:30 * defense")
    assert (await other.unit("Aegis"))["max_hp"] == 150


async def test_a_change_that_brings_someone_down_asks_first(table):
    await tavern(table)
    await table.gm("/damage target:Nell amount:12")
    asked = await table.gm("/game set rule:figures.hp value:12")
    assert "would bring down **Nell**" in asked.text and (await table.unit("Nell"))["status"] == "active"
    await table.gm.click("Change the game", asked)
    assert (await table.state())["pending"] == [{"kind": "death", "unit": "Nell"}]
    assert (await table.gm.click("Change the game", asked)).refused


async def test_the_question_is_asked_again_if_its_answer_would_now_do_more(table):
    await tavern(table)
    await table.gm("/damage target:Nell amount:12")
    asked = await table.gm("/game set rule:figures.hp value:12")
    await table.gm("/damage target:Lout amount:12")
    assert "**Nell** and **Lout**" in (await table.gm.click("Change the game", asked)).text
    assert (await table.state())["pending"] == []


async def test_a_sheet_at_rest_is_left_alive(table):
    await tavern(table)
    await table.gm("/damage target:Nell amount:12")
    await table.gm("/init end")
    await table.gm.click("Change the game", await table.gm("/game set rule:figures.hp value:12"))
    assert "1/12 HP" in (await table.ana("/sheet show sheet:Nell")).text
    assert (await table.unit("Nell"))["max_hp"] == 25  # as the ended fight had it


async def test_a_dropped_stat_is_asked_about_and_kept_on_the_sheets(table):
    await tavern(table)
    await table.gm("/game set rule:stats.luck value:1")
    await table.gm("/sheet edit sheet:Nell field:luck value:-3")
    asked = await table.gm("/game set rule:stats.luck value:-")
    assert "It drops **luck**" in asked.text
    await table.gm.click("Change the game", asked)
    assert "luck" not in (await table.unit("Nell"))["stats"]
    await table.gm("/game set rule:stats.luck value:0")
    assert (await table.unit("Nell"))["stats"]["luck"] == -2


async def test_a_formula_that_a_sheet_cannot_take_is_refused_with_its_name(table):
    await tavern(table)
    assert "**Nell**" in await table.gm.refused("/game set rule:figures.ac value:30 / (might - 3)")
    assert "End it first" in await table.gm.refused("/game set rule:turns.order value:declared")


async def test_the_form_hands_a_bad_text_back_and_takes_it_once_mended(table):
    await tavern(table)
    form = await table.gm("/game edit")
    assert form.fields == {"rules0": TAVERN.rstrip()}
    typo = TAVERN.replace("5*might", "6*migth").replace('"Tavern"', "“Inn”")
    refusal = await table.gm.submit(form, rules0=typo)
    assert refusal.refused and "**Line 8**" in refusal.text and (await refusal.file()).decode() == typo
    again = await table.gm.click("Back to the form", refusal)
    await table.gm.submit(again, rules0=again.fields["rules0"].replace("migth", "might"))
    state = await table.state()
    assert (state["system"], state["units"][0]["max_hp"]) == ("Inn", 28)


async def test_a_form_does_not_overwrite_a_change_made_since_it_opened(table):
    await tavern(table)
    form = await table.gm("/game edit")
    await table.gm("/game set rule:figures.ac value:11")
    refusal = await table.gm.submit(form, rules0=TAVERN + "# mine")
    assert "has been changed since" in refusal.text and (await refusal.file()).endswith(b"# mine")


async def test_a_long_game_takes_several_boxes_and_a_longer_one_a_file(table):
    long = TAVERN + "".join(f"\n# {n} {'x' * 90}" for n in range(100)) + "\n"
    await table.gm("/game import", file=toml(long))
    form = await table.gm("/game edit")
    assert len(form.fields) == 3
    await table.gm.submit(
        form, rules0=form.fields["rules0"].replace("d8", "d10").strip(), rules1=form.fields["rules1"].strip()
    )
    assert await exported(table.gm) == long.replace("d8", "d10")
    await table.gm("/game import", file=toml(long + "# y\n" * 3000))
    assert "too long for a form" in await table.gm.refused("/game edit")


async def test_a_books_form_holds_only_the_changes(table):
    await table.ronde(begin=False)
    await table.gm("/campaign set setting:exceptional-wear value:100")
    await table.gm("/game set rule:figures.hp value:120")
    text = (await table.gm("/game edit")).fields["rules0"]
    assert text == 'based_on = "ronde"\n\n[figures]\nhp = 120\n\n[armour.exceptional]\nwear = 100'
    assert "already so" in await table.gm.refused("/game import", file=toml(await exported(table.gm)))


async def test_a_new_name_starts_from_a_template(table):
    form = await table.gm("/game edit game:Sky Pirates")
    assert 'name = "Sky Pirates"' in form.fields["rules0"]
    await table.gm.submit(form)
    assert "opens a Sky Pirates fight" in (await table.gm("/init start")).text


async def test_an_import_replaces_the_game_of_its_name_and_there_are_ten_at_most(table):
    for number in range(limits.GAMES):
        await table.gm("/game import", file=toml(FOILS.replace("Foils", f"Foils {number}")))
    assert "10 games" in await table.gm.refused("/game import", file=toml(FOILS))
    await table.gm("/game import", file=toml(TAVERN.replace("Tavern", "FOILS 3")))
    assert "Tankard" in await exported(table.gm, "/game export game:foils 3")
    assert "already has a game called" in await table.gm.refused("/game set rule:name value:Foils 4 game:Foils 5")
    assert len(await table.gm.suggestions("init start", "system")) == limits.GAMES + 2


async def test_suggestions_show_each_key_with_its_value(table):
    await table.cybersuit(begin=False)
    await table.gm("/game set rule:figures.ac value:8 + mobility")
    assert await table.gm.suggestions("game set", "rule", "figures.a") == {"figures.ac": "figures.ac · 8 + mobility"}
    assert list(await table.gm.suggestions("game set", "value", rule="figures.ac")) == ["8 + mobility", "-"]
    await table.gm("/game set", rule="figures.ac · 8 + mobility", value="-")
    assert (await table.unit("Aegis"))["ac"] == 9


async def test_an_authors_text_stays_text(table):
    text = FOILS.replace("Foils", "**@everyone {x}").replace("Point", "<@1> `{y}`")
    assert r"<@1\> \`{y}\`" in (await table.gm("/game import", file=toml(text))).text.replace("\\@", "@").replace(
        "\\<", "<"
    )
    await table.gm("/init start")
    assert table.said(r"opens a \*\*\@everyone {x} fight")
    assert not any(message.mention_everyone for message in table.public())


async def test_hp_that_are_typed_stay_even_where_they_are_the_books(table):
    await table.gm("/game set game:ronde rule:figures.hp value:80")
    await table.gm("/sheet person name:Boss weight:70 hp:100 npc:true")
    await table.gm("/sheet person name:Guard weight:70 npc:true")
    await table.gm("/sheet edit sheet:Boss field:weight value:90")
    assert "no figure of its own" in await table.gm.refused("/sheet edit sheet:Guard field:hp value:+10")
    for kind in ("toml", "csv"):
        content = await (await table.gm(f"/sheet export format:{kind}")).file()
        for name in ("Boss", "Guard"):
            await table.gm(f"/sheet delete sheet:{name}")
        await table.gm("/sheet import", file=(f"sheets.{kind}", content))
        await table.gm("/game set game:ronde rule:figures.hp value:" + ("60" if kind == "toml" else "50"))
    assert "100/100" in (await table.gm("/sheet show sheet:Boss")).text
    assert "50/50" in (await table.gm("/sheet show sheet:Guard")).text


async def test_new_bounds_name_the_sheets_that_they_leave_out_and_the_form_is_handed_back(table):
    await joust(table)
    form = await table.gm("/game edit")
    text = re.sub(r'(?mi)^"?vigueur"? = .*', "vigueur = { default = 2, max = 3 }", form.fields["rules0"])
    asked = await table.gm.submit(form, rules0=text)
    assert "until you edit them: **Bayard**" in asked.text and b"max = 3" in await asked.file()


async def test_one_change_is_answered_with_its_subject_and_a_doubt_on_ranges_that_overlap(table):
    await add_game(table.gm)
    assert "Going down" not in (await table.gm("/game set rule:turns.actions value:2")).text
    answer = await table.gm("/game set game:ronde rule:results.Hit.on value:8-9")
    assert "**Graze** takes 8 before **Hit**" in answer.text


async def test_an_order_takes_an_ability_as_its_weapon(table):
    await table.cybersuit()
    await table.gm("/sheet ability sheet:Aegis name:Pistol damage:d6")
    assert "Pistol" in (await table.ana("/orders set when:late target:Drone weapon:pistol")).text


async def test_a_change_to_a_book_is_told_in_the_words_that_were_typed(table):
    await table.cybersuit()
    await table.gm("/campaign set setting:language value:pt")
    table.gm.speaks("pt-BR")
    answer = await table.gm("/game set rule:valores.ca value:8 + mobilidade")
    assert table.said("`valores.ca = 8 + mobilidade`") == 1
    assert "`8 + mobilidade`" in answer.text
    answer = await table.gm("/game set rule:resultados.Acerto.dano value:arma * nível")
    assert table.said("`resultados.Acerto.dano = arma * nível`") == 1
    assert "**Acerto**, se `ataque >= alvo.ca`" in answer.text
    assert not re.search(
        r"\b(mobility|weapon|target|Hit|level)\b", " ".join((await table.gm.suggestions("game set", "rule")).values())
    )


async def test_a_change_that_would_leave_the_wounded_with_much_less_is_asked_first(table):
    await table.cybersuit()
    await table.gm("/damage target:Aegis amount:42")
    asked = await table.gm("/game set rule:figures.hp value:20 + defense * 5")
    assert "Aegis (108/150 → 8/50)" in asked.text
    assert "108/150" in table.tracker


async def test_a_beaten_sheet_is_not_offered_for_the_next_fight_and_is_told_why(table):
    await add_game(table.gm, 'name = "Spar"\nstats.hp = 5\nhealth.down = "out"\n')
    for name in ("Kit", "Lou", "Max"):
        await table.ana(f"/sheet create name:{name}")
    await table.gm("/damage target:Kit amount:9")
    await table.gm("/init start")
    assert "Kit" not in await table.ana.suggestions("init join", "sheet")
    assert "still down" in await table.ana.refused("/init join sheet:Kit")
