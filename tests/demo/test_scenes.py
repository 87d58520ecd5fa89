"""The guide leads to the story, however the dice fall and whatever was clicked."""

from base64 import b64encode
from random import Random

import pytest

from bot.demo.stage import translator
from rules.dice import RandomDice
from tests.demo.visitor import visiting
from tests.pictures import picture
from tests.table import LoadedDice


class Always:
    """Dice that always show one end, but for the d20s of initiative, whose ties would never break."""

    def __init__(self, end):
        self.end, self.fair = end, RandomDice(1)
        self.left = 4

    def roll(self, sides):
        self.left -= 1
        return self.fair.roll(sides) if self.left >= 0 else self.end(1, sides)


def asked_to_decide(visitor, unit):
    fate = "You decide the fate of {unit}: **Approve** the death, or **Refuse** it."
    return visitor.visit.stage.t(fate, unit=f"**{unit}**") in visitor.advised


@pytest.mark.parametrize(
    ("scene", "language", "dice", "boss"),
    [
        ("hangar", "fr", Always(min), "Cerberus"),
        ("hangar", "pt-BR", Always(max), "Cerberus"),
        ("docks", "pt-BR", RandomDice(1), "Vargas"),
        ("orbit", "fr", RandomDice(1), "Hydre"),
    ],
)
async def test_a_scene_is_short_and_ends_on_a_death_and_a_story(scene, language, dice, boss):
    async with visiting(dice, scene, language) as visitor:
        await visitor.follow()
        assert visitor.clicks <= 15
        assert asked_to_decide(visitor, boss)
        t, played = translator(language), visitor.visit.table.scene
        assert visitor.advised[0].startswith(("À vous", "Sua vez"))
        story = (await (await visitor.visit.story()).read()).decode()
        assert t(played.opening) in story
        assert t(played.victory) in story


async def test_the_guide_picks_up_after_clicks_at_random():
    async with visiting(RandomDice(21)) as visitor:
        await visitor.wander(Random(21), 12)
        await visitor.follow()
        assert asked_to_decide(visitor, "Cerberus")
        assert "The fight is over" in visitor.text


async def test_a_party_that_gives_up_still_brings_a_death_which_the_gm_may_refuse():
    async with visiting(RandomDice(1)) as visitor:
        await visitor.do("type", value="/action surrender")
        assert visitor.page["advice"]["offers"][0]["do"] in ("play", "day")
        await visitor.do("seat", value="Bob")
        await visitor.do("type", value="/action surrender")
        await visitor.follow(until=lambda advice: any(":approve:" in verb for verb in advice["verbs"]))
        await visitor.press("refuse")
        await visitor.follow()
        assert "The fight is over" in visitor.text
        assert "is destroyed" not in visitor.text


async def test_the_message_box_takes_any_command_and_says_what_is_wrong_with_one():
    async with visiting(RandomDice(1)) as visitor:
        for line, mistake in {
            "/dance": "There is no command /dance.",
            "/attack": "also needs target",
            "/attack target:Drone bonus:lots": "bonus takes a number, not “lots”",
            "/attack target:Drone end:maybe": "end takes one of these: yes, no",
            "/attack target:Drone target:Cerberus": "target is given twice",
            "/status please unit:Aegis": "“please” is not an option",
            "/narrate image:cat.png": "image takes a file",
        }.items():
            assert mistake in (await visitor.do("type", value=line))["mistake"]
        for line, first in {
            "/att": "/attack ",
            "/attack ": "/attack target:",
            "/attack ta": "/attack target:",
            "/attack target:cer": "/attack target:Cerberus ",
            "/attack target:Cerberus we": "/attack target:Cerberus weapon:",
            "/attack target:Cerberus end:": "/attack target:Cerberus end:yes ",
            "/init a": "/init add ",
        }.items():
            assert (await visitor.visit.suggest(line))[0].line == first
        await visitor.do("type", value="/say Note to self: <b>duck</b>")
        assert "Note to self: &lt;b&gt;duck&lt;/b&gt;" in visitor.page["messages"][-1]["html"]
        await visitor.do("seat", value="GM")
        await visitor.do("type", value="/sheet show Cerberus")
        assert "NPC template" in visitor.text
        await visitor.do("seat", value="Ana")
        assert "NPC template" not in visitor.text
        await visitor.do("type", value="/damage target:Drone amount:1")
        assert "request waits for the GM" in visitor.advised[-1]


async def test_in_a_fight_of_the_visitor_s_own_each_seat_waits_for_them(dice):
    async with visiting(dice) as visitor:
        for seat, line in (
            ("GM", "/init end"),
            ("GM", "/init start system:cybersuit"),
            ("Ana", "/init join"),
            ("Bob", "/init join"),
            ("GM", "/init add sheet:Drone"),
            ("GM", "/init begin"),
            ("Ana", "/turn end"),
        ):
            await visitor.do("seat", value=seat)
            await visitor.do("type", value=line)
        assert [offer["label"] for offer in visitor.page["advice"]["offers"]] == [
            "Let the others play",
            "Take Bob's seat",
        ]
        await visitor.follow()


async def test_the_ringed_button_decides_the_death_that_the_tip_names():
    async with visiting(LoadedDice(), "docks") as visitor:
        await visitor.do("seat", value="GM")
        for line in ("/damage target:Vargas amount:500", "/damage target:Marc amount:500", "/help"):
            await visitor.do("type", value=line)
        assert "Vargas" in visitor.page["advice"]["text"]
        await visitor.press(*visitor.page["advice"]["verbs"])
        assert "Marc" in visitor.page["advice"]["text"] and "Vargas" not in visitor.page["advice"]["text"]


async def test_the_panel_follows_a_visitor_who_leaves_the_script():
    async with visiting(LoadedDice(), "docks") as visitor:
        assert not visitor.page["warning"]
        await visitor.do("seat", value="GM")
        for line in (
            "/damage target:Léa amount:7",
            "/undo",
            "/damage target:Léa amount:500",
            "/gm approve request:Léa",
        ):
            await visitor.do("type", value=line)
        assert "<s>💥" in visitor.text and "erases" in visitor.page["warning"]
        await visitor.do("type", value="/init end")
        assert "/help" in visitor.advised[-1]
        await visitor.do("type", value="/init start private:true")
        assert "in private" in visitor.advised[-1]
        assert (await visitor.do("seat", value="Ana"))["who"] == "You are Ana, with no living character"


async def test_the_second_channel_leads_through_a_check_a_changed_rule_and_a_duel():
    async with visiting(RandomDice(1)) as visitor:
        await visitor.do("channel", value="cantina")
        for offer in (1, 0):
            await visitor.do("seat", value="Eli")
            await visitor.do("type", value=visitor.page["advice"]["offers"][offer]["value"])
        await visitor.follow(until=lambda advice: "is over" in visitor.text)
        for words in ("rolls", "60 HP", "A duel begins", "Round 2"):
            assert words in visitor.text
        await visitor.do("channel", value="hangar")
        assert "Cerberus" in visitor.text and "A duel begins" not in visitor.text


async def test_the_message_box_takes_a_post_an_aside_a_choices_label_and_a_forms_picture():
    async with visiting(RandomDice(1), language="pt-BR") as visitor:
        await visitor.do("channel", value="cantina")
        for line in ("||Olá.||", "// volto já"):
            await visitor.do("type", value=line)
        post, aside = visitor.page["messages"][-2:]
        assert (post["author"], 'class="spoiler"' in post["html"], aside["author"]) == ("Nadia", True, "Cyd")
        assert (await visitor.do("menu", message=post["id"], value="Edit post"))["form"]
        await visitor.do("seat", value="GM")
        assert not (await visitor.do("type", value="/campaign pace style:ágil here:sim"))["mistake"]
        await visitor.do("type", value="/narrate")
        await visitor.do(
            "submit", values={"say": "", "image": {"name": "a.png", "data": b64encode(picture()[1]).decode()}}
        )
        assert visitor.page["messages"][-1]["files"][0]["picture"]
