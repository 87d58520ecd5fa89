import gzip
import json
from base64 import b64decode, b64encode
from io import BytesIO

from PIL import Image

from tests.pictures import blank, opened, picture, picture_of


def colour(data):
    """Which of red, green and blue is the strongest."""
    pixel = opened(data).convert("RGB").getpixel((5, 5))
    return "rgb"[pixel.index(max(pixel))]


def avatars(table):
    stored = table.env.backend.messages[table.channel.id]
    return [stored[post.id].author_avatar for post in table.posts()]


async def test_a_portrait_is_made_small_upright_and_bare(table):
    await table.cybersuit()
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "Taken at home"})
    answer = await table.ana("/sheet portrait sheet:Aegis", image=picture(size=(4000, 3000), form="JPEG", exif=exif))
    kept = await answer.file()
    assert (opened(kept).size, opened(kept).format, dict(opened(kept).getexif())) == ((256, 256), "WEBP", {})
    assert (answer.private, b"home" in kept, len(kept) < 20_000) == (True, False, True)
    assert await (await table.bob("/sheet show sheet:Aegis")).file() == kept


USUAL_PICTURES = [
    ("P", "GIF", 3),
    ("LA", "PNG", (9, 9)),
    ("CMYK", "JPEG", "red"),
    ("I;16", "PNG", 9),
    ("1", "PNG", 1),
    ("RGBA", "WEBP", "red"),
]


async def test_every_usual_kind_of_picture_is_taken(table):
    await table.cybersuit(begin=False)
    for mode, form, fill in USUAL_PICTURES:
        answer = await table.ana("/sheet portrait sheet:Aegis", image=picture(fill, (1, 700), form, mode))
        assert opened(await answer.file()).size == (256, 256), mode


async def test_what_is_not_a_portrait_is_refused_by_name(table):
    await table.cybersuit()
    for image, why in (
        (("a.png", b"<svg/>"), "not a picture"),
        (picture(form="BMP"), "not a picture"),
        (("a.png", picture()[1][:-200]), "damaged"),
        (blank(5001, 5000), "25 megapixels"),
        (blank(20_000, 20_000), "25 megapixels"),
        (("a.png", bytes((8 << 20) + 1)), "8 MiB"),
    ):
        assert why in await table.ana.refused("/sheet portrait sheet:Aegis", image=image)
    assert "not your sheet" in await table.bob.refused("/sheet portrait sheet:Aegis", image=picture())
    assert "Nothing here is called" in await table.ana.refused("/sheet portrait sheet:Drone", image=picture())
    assert "`image`" in await table.ana.refused("/sheet portrait sheet:Aegis")


async def test_each_speaker_has_their_own_avatar_and_copies_their_templates(table):
    await table.cybersuit(drones=2)
    await table.gm("/sheet portrait sheet:Drone", image=picture())
    await table.gm("/sheet edit sheet:Aegis field:portrait", value="https://example.org/aegis.png")
    for name in ("Drone 1", "Drone 2", "Aegis", "Bishop", "Narrator"):
        await table.gm(f"/say as:{name} text:Here.")
    await table.ana("/sheet portrait sheet:Aegis", image=picture("blue"))
    await table.ana("/attack target:Drone 1 say:New face.")
    await table.ana("/sheet portrait sheet:Aegis remove:true")
    await table.ana("/say text:Old face.")
    first, second, linked, *others, again = avatars(table)
    assert (first, linked, again) == (second, "https://example.org/aegis.png", linked)
    assert len({first, linked, *others}) == 5


async def test_portraits_and_pictures_travel_in_an_archive(table):
    await table.cybersuit()
    await table.ana("/sheet portrait sheet:Aegis", image=picture("red"))
    await table.ana("/say text:Then.")
    await table.ana("/sheet portrait sheet:Aegis", image=picture("green"))  # never shown, so not kept
    await table.ana("/sheet portrait sheet:Aegis", image=picture("blue"))
    noise = Image.effect_noise((1024, 1024), 90)
    await table.gm("/narrate text:Static.", image=picture_of(noise))
    content = await (await table.gm("/campaign export")).file()
    new = table.second_server()

    lines = [json.loads(line) for line in gzip.decompress(content).splitlines()]
    assert sum(line.get("line") == "picture" for line in lines) == 3
    next(line for line in lines if line.get("line") == "picture")["webp"] = [b64encode(b"<script>").decode()]
    forged = gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())
    assert "inconsistent" in await new.gm.refused("/campaign import", file=("a.gz", forged))

    await new.gm("/campaign import", file=("a.gz", content))
    assert colour(await (await new.gm("/sheet show sheet:Aegis")).file()) == "b"
    page = (await (await new.gm("/story export")).file()).decode()
    assert colour(b64decode(page.split("base64,")[1].partition(")")[0])) == "r"
    assert page.count("base64,") == 2


async def test_a_person_gets_and_erases_their_posts_and_portraits(table):
    await table.cybersuit()
    await table.ana("/sheet portrait sheet:Aegis", image=picture())
    await table.gm("/sheet portrait sheet:Drone", image=picture("blue"))
    await table.ana("/say text:Spoken words.")
    await table.gm("/say as:Drone text:Beep.")
    await table.ana("/turn end")
    await table.ana("/orders set do:pass say:Planned words.")
    await table.gm("/turn end")
    await table.gm.menu("Add to story", await table.ana.actor.send(table.channel, "Kept words."))

    mine = await (await table.ana("/privacy export")).file()
    assert [words in mine for words in (b"Spoken words", b"Planned words", b"Kept words", b"Beep")] == [True] * 3 + [
        False
    ]
    (portrait,) = json.loads(mine)["campaigns"][0]["pictures"]
    assert (portrait["portrait_of"], colour(b64decode(portrait["webp"]))) == (["Aegis"], "r")

    await table.ana.click("Forget me", await table.ana("/privacy forget"))
    left = gzip.decompress(await (await table.gm("/campaign export")).file())
    assert (b" words" in left, b"Beep." in left, left.count(b'"line":"picture"')) == (False, True, 1)
    assert len(table.env.backend.application_emojis) == 1
    assert "forgotten" in (await table.bob.menu("Who posted this", table.posts()[0])).text


async def test_a_kind_that_is_heavy_to_open_has_a_lower_limit(table):
    await table.cybersuit()
    Image.new("RGB", (2100, 2000)).save(out := BytesIO(), "WEBP", method=0)
    assert "4 megapixels" in await table.gm.refused("/narrate text:Look", image=("a.webp", out.getvalue()))
