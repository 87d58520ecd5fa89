"""The picture on the tracker and behind `/map`."""

import random
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.images.maps.board import Area, Board, Token
from bot.images.maps.canvas import drawable, fitted
from bot.images.maps.drawing import draw
from bot.images.maps.layout import rows_of


def attached(table):
    (pinned,) = table.channel.pinned_messages()
    return [attachment.id for attachment in pinned.attachments]


async def picture(player):
    return await (await player("/map")).file()


async def test_the_tracker_is_uploaded_anew_only_when_its_picture_changes(field):
    table = await field()
    (first,) = attached(table)
    await table.restart()
    await table.ana("/roll dice:d6")
    await table.gm("/init set unit:Drone initiative:2")
    assert attached(table) == [first]
    await table.ana("/action move to:Yard")
    assert len(attached(table)) == 1
    assert attached(table) != [first]
    for name in ("Gate", "Yard", "Tower"):
        await table.gm(f"/zone remove name:{name}")
    assert attached(table) == []


async def test_no_secret_changes_a_byte_of_a_players_picture(field):
    table = await field()
    await table.gm("/damage target:Drone amount:2")
    before, own, upload = await picture(table.ana), await picture(table.gm), attached(table)
    await table.gm("/init add sheet:Drone hidden:true place:Gate count:20")
    await table.gm("/damage target:Drone amount:9")
    assert (await picture(table.ana), attached(table)) == (before, upload)
    assert await picture(table.gm) != own


async def test_without_the_permission_the_text_says_it_all(table):
    denied = {table.bot.user: discord.PermissionOverwrite(attach_files=False)}
    table.channel = table.server.channel("bare", overwrites=denied)
    await table.cybersuit()
    await table.gm("/zone add name:Pit cover:2 condition:jammed")
    assert attached(table) == []
    assert "📍 **Pit** · 🧱 cover +2 · ⚠️ jammed" in table.tracker


async def test_any_fight_has_a_map_with_words_for_a_screen_reader(table):
    await table.fleet()
    answer = await table.ana("/map")
    assert answer.private
    assert answer.message.message.attachments[0].description == "Ronde. Round 2. Party: Aube. Enemy: Hydre"
    assert Image.open(BytesIO(await answer.file())).width == 780


async def test_the_layout_keeps_still_as_units_move(field):
    table = await field(drones=9)
    sizes = set()
    for zone in ("Tower", "Yard", "Gate"):
        await table.gm(f"/init set unit:enemy place:{zone}")
        sizes.add(Image.open(BytesIO(await (await table.ana.click("Map")).file())).size)
    assert len(sizes) == 1


@pytest.mark.parametrize(
    ("name", "drawn"), [("Ébène Ação Œil Łódź", "Ébène Ação Œil Łódź"), ("塔 Tower 🔥", "? Tower"), ("🔥", "?")]
)
def test_what_the_font_lacks_is_replaced(name, drawn):
    assert drawable(name) == drawn


def test_a_long_name_keeps_its_number():
    assert fitted("Demolition trooper 12", "Semibold", 24, 150).endswith("… 12")


@pytest.mark.parametrize("count", range(2, 13))
def test_every_link_of_a_chain_is_drawn(count):
    links = tuple(tuple(n for n in (at - 1, at + 1) if 0 <= n < count) for at in range(count))
    row = {zone: at for at, zones in enumerate(rows_of(links)) for zone in zones}
    assert sorted(row) == list(range(count))
    assert all(abs(row[zone] - row[zone + 1]) <= 1 for zone in range(count - 1))


@pytest.mark.parametrize("seed", range(12))
def test_any_board_is_drawn_within_bounds(seed):
    rng = random.Random(seed)
    names = ["W" * 40, "ß", "\u202e\u0301x", "🔥", "Drone 7", "a b c d e f g h i j k l m n o p q r s t", "塔"]
    pairs = {(a, b) for a in range(seed + 1) for b in range(a) if rng.random() < 0.4}

    def token():
        words = tuple(rng.sample(names, rng.randint(0, 2)))
        shape, flags = rng.choice(["circle", "square", "diamond"]), [rng.random() < 0.3 for _ in range(3)]
        return Token(name := rng.choice(names), name, shape, "", (rng.random(),), "1/1000000", words, words, *flags)

    areas = tuple(
        Area(
            rng.choice(names),
            tuple(other for other in range(seed + 1) if {(at, other), (other, at)} & pairs),
            *(rng.choice(["", *names]) for _ in range(2)),
            tuple(token() for _ in range(rng.choice([0, 1, 3, 100 // (seed + 1)]))),
        )
        for at in range(seed + 1)
    )
    image = Image.open(BytesIO(draw(Board(names[0], "Round 1", areas, (("diamond", names[0]),), "to act"), {})))
    assert image.width == 780
    assert image.height < 4000
