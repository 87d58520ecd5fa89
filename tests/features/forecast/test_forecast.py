import re
from functools import partial
from io import BytesIO

from PIL import Image

from bot.features.forecast import chart, service
from bot.features.forecast.job import Job
from bot.features.forecast.messages import Forecast
from bot.features.forecast.report import margin
from tests.games_from_files import TAVERN, add_game
from tests.table import GAMES


async def test_a_forecast_changes_nothing_and_says_what_it_assumes(table):
    await table.cybersuit()
    for _ in range(2):
        await table.wait(48)
        await table.gm("/round next force:true")
    await table.ana.refused("/forecast")
    before = await table.steps(), table.dice.rolled
    answer = await table.gm("/forecast")
    assert (await table.steps(), table.dice.rolled) == before
    assert answer.private
    party, enemy = map(float, re.findall(r"Win for \w+: \*\*([\d.]+)%\*\* \(± [\d.]+\)", answer.text))
    assert (party > enemy, round(party + enemy)) == (True, 100)
    rounds, days = re.search(r"\*\*(\d+) rounds.*pace: \*\*([\d.]+)", answer.text, re.DOTALL).groups()
    assert float(days) == 2 * int(rounds)
    for words in ("**Aegis**: dies", "Everyone attacks whoever hit them last"):
        assert words in answer.text
    assert (await answer.file()).startswith(b"\x89PNG")
    assert "Win for party" in answer.message.message.attachments[0].description


async def test_a_forecast_of_a_fight_that_cannot_end_says_so(table):
    await table.gm("/init start system:ronde")
    await table.ana("/sheet person name:Léa weight:60")
    await table.ana("/init join")
    assert "two sides" in await table.gm.refused("/forecast")
    await table.gm("/sheet ship name:Hydre npc:true")
    await table.gm("/init add sheet:Hydre")
    assert "cannot finish each other: **100%**" in (await table.gm("/forecast")).text


def test_the_margin_of_error_is_wilsons():
    assert [round(100 * margin(share, 1000), 1) for share in (0, 0.5, 1)] == [0.4, 3.1, 0.4]


def with_limits(monkeypatch, **limits):
    monkeypatch.setattr(service, "Job", partial(Job, **limits))


async def test_a_forecast_that_runs_out_of_time_says_how_many_fights_it_played(table, monkeypatch):
    await table.cybersuit()
    with_limits(monkeypatch, seconds=0)
    text = (await table.gm("/forecast")).text
    assert "from 1 fight\n" in text
    assert "Time ran out" in text
    with_limits(monkeypatch, runs=60, seconds=60)
    text = (await table.gm("/forecast")).text
    assert "from 60 fights" in text
    assert "Time ran out" not in text


async def test_the_dying_do_not_fire_in_a_forecast(table, monkeypatch):
    """Léa's declared shot would fell the Merc every other time. Marc cannot hurt him."""
    await table.ronde(begin=False)
    for line in (
        "/sheet edit sheet:Léa gear:Pistol field:damage value:500",
        "/sheet person name:Marc weight:80 owner:bob",
        "/sheet weapon sheet:Marc name:Feather damage:0",
        "/init add sheet:Marc",
        "/init begin",
        "/attack unit:Léa target:Merc",
        "/damage target:Léa amount:100",
    ):
        await table.gm(line)
    with_limits(monkeypatch, runs=50, seconds=60)
    assert "Win for enemy: **100%**" in (await table.gm("/forecast")).text


async def test_a_forecast_ends_though_a_sealed_attack_has_lost_its_target(table, monkeypatch):
    await table.ronde()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.gm("/init add sheet:Merc")
    await table.ana("/attack target:Merc 2")
    await table.gm("/init remove unit:Merc 2")
    with_limits(monkeypatch, runs=20, seconds=60)
    assert "from 20 fights" in (await table.gm("/forecast")).text


def test_the_chart_keeps_its_width_whatever_the_names():
    crowd = [(name, 0.5, 1) for name in ("Léa", "W" * 40, "忍者 🤖", *"abcdefgh")]
    found = Forecast(
        runs=3,
        wanted=3,
        wins=[("party", 1, 0), ("enemy", 0, 0)],
        wipeout=0,
        endless=0,
        risks=crowd,
        rounds=[1, 7, 200],
        pace=None,
    )
    image = Image.open(BytesIO(chart.draw(GAMES.languages["fr"], found)))
    edge = image.crop((chart.RIGHT + 5, 0, chart.WIDTH, image.height))
    assert (image.width, len(edge.getcolors())) == (chart.WIDTH, 1)


async def test_a_formula_that_fails_in_a_forecast_is_named(table):
    await add_game(table.gm, TAVERN.replace("d20 + ruse_aigue", "d20 / might"))
    await table.gm("/init start system:Tavern")
    await table.ana("/sheet create name:Nell stats:might 0")
    await table.ana("/init join")
    await table.gm("/sheet create name:Lout npc:true")
    await table.gm("/init add sheet:Lout")
    assert "turns.initiative" in (await table.gm.tries("/forecast")).text
