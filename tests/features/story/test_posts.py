"""`/say`, `/narrate`, and moves with prose."""

import pytest

from tests.pictures import opened, picture
from tests.table import buttons_of, text_of

PARAGRAPHS = "\n\n".join(f"{n}. " + "The rain falls on the hangar. " * 21 + "End." for n in range(6))


def voices(table):
    return [(post.author.name, post.content) for post in table.posts()]


async def test_a_player_speaks_as_their_own_and_a_gm_as_anyone(table):
    await table.cybersuit(drones=2)
    answer = await table.ana("/say text:Traffic.")
    assert answer.messages == []
    await table.gm("/say as:drone 2 text:Beep.")
    await table.gm("/say as:Dro text:Who?")
    await table.gm("/init end")
    await table.gm("/say as:Vex, the Old text:You are late.")
    await table.gm("/narrate text:Rain.")
    await table.ana("/say as:aeg text:Sorry.")
    assert voices(table) == [
        ("Aegis", "Traffic."),
        ("Drone 2", "Beep."),
        ("Dro", "Who?"),
        ("Vex, the Old", "You are late."),
        ("Narrator", "Rain."),
        ("Aegis", "Sorry."),
    ]
    assert len(table.env.backend.webhooks) == 1


async def test_who_may_not_speak_gets_the_post_back(table):
    await table.cybersuit()
    known, unknown = [await table.ana.refused(f"/say as:{name} text:Free repairs!") for name in ("Drone", "Drome")]
    assert known.replace("Drone", "Drome") == unknown
    assert known.endswith("You can speak as **Aegis**.\n>>> Free repairs!")
    assert "no living character" in await table.bob.refused("/say text:Hello")
    assert "`/narrate`" in await table.gm.refused("/say text:Hello")
    assert (await table.ana.refused("/narrate text:I win.")).endswith("I win.")
    assert "empty" in await table.ana.refused("/say", text="  ")


async def test_the_speaker_is_the_one_in_the_fight_else_must_be_named(table):
    await table.cybersuit()
    await table.ana("/sheet suit name:Spare power:1 mobility:1 defense:1")
    await table.ana("/say text:One.")
    await table.gm("/init end")
    thread = await table.thread("bar")
    assert "**Aegis** and **Spare**" in await table.ana.at(thread).refused("/say text:Two.")
    assert list(await table.ana.suggestions("say", "as")) == ["Aegis", "Spare"]
    form = await table.ana("/say")
    assert form.fields == {"as": ["*Aegis", "Spare"], "say": ""}
    await table.ana.submit(form, say="Two.\n\nThree.", **{"as": "Spare"})
    assert voices(table) == [("Aegis", "One."), ("Spare", "Two.\n\nThree.")]


@pytest.mark.parametrize("voice", ["character", "bot"])
async def test_a_long_post_is_split_between_paragraphs_with_its_outcome_last(table, voice):
    await table.cybersuit()
    await table.gm.tries(f"/campaign set setting:voices value:{voice}")
    before = len(table.public())
    await table.ana.submit(await table.ana.click("Attack"), say=PARAGRAPHS)
    *parts, notice = table.public()[before:]
    assert [(part.content.endswith("End."), len(part.embeds)) for part in parts] == [(True, 0), (True, 0), (True, 1)]
    words = "\n\n".join(part.content.removeprefix("**Aegis**\n") for part in parts)
    assert words.replace("> ", "") == PARAGRAPHS
    assert ("Over to the GM" in notice.content, len(table.posts())) == (True, 3 * (voice == "character"))


@pytest.mark.parametrize(
    "say", ["a\n" * 2000, "😀" * 4000, "@" * 4000, "x" * 4000], ids=["lines", "emoji", "at", "word"]
)
async def test_any_four_thousand_characters_are_posted_whole_or_handed_back_whole(table, say):
    await table.cybersuit()
    await table.gm("/campaign set setting:voices value:bot")
    mark, count = say[0], say.count(say[0])
    assert (await table.ana.refused("/attack target:Xyz", say=say)).partition(">>>")[2].count(mark) == count
    assert (await table.ana("/say", text=say)).told.count(mark) == count


async def test_a_long_post_out_of_turn_can_still_be_queued(table):
    await table.cybersuit()
    await table.ana("/turn end")
    await table.ana.click("Do it when my turn comes", await table.ana.tries("/attack target:Drone", say=PARAGRAPHS))
    await table.gm("/turn end")
    assert "\n\n".join(words for _, words in voices(table)) == PARAGRAPHS


async def test_dice_are_rolled_in_place_and_typed_ones_do_not_pass_for_them(table):
    await table.cybersuit()
    table.dice(d6=[3, 4], d20=11)
    await table.ana(
        "/say", text=r"I count [[2d6+1]] and [[ D20 ]], not [🎲 20], [[Old Road]] or \[[d4]]. https://a.example/x."
    )
    (post,) = table.posts()
    assert (
        post.content
        == "I count [🎲\u00a08] and [🎲\u00a011], not [⚄ 20], [[Old Road]] or \\[[d4]]. <https://a.example/x>."
    )
    assert post.embeds[0].description == "🎲 2d6 (3, 4) + 1 = **8**\n🎲 d20 (11) = **11**"
    assert "I count [🎲\u00a08]" in (await table.bob("/catchup")).text
    assert "cannot be rolled" in await table.ana.refused("/attack target:Drone say:[[2d6+]]")
    assert "20 rolls" in await table.ana.refused("/say", text="[[d6]]" * 21)


async def test_the_dice_of_a_plan_wait_for_its_turn(table):
    await table.cybersuit()
    await table.ana("/turn end")
    rolled = table.dice.rolled
    await table.ana("/orders set do:pass say:Luck: [[d100]]")
    assert table.dice.rolled == rolled
    table.dice(d100=42)
    await table.gm("/turn end")
    assert voices(table) == [("Aegis", "Luck: [🎲\u00a042]")]


async def test_a_roll_in_a_move_cannot_be_taken_back_by_its_player(table):
    await table.cybersuit()
    await table.ana("/action move say:[[d20]]")
    assert "Only a GM" in await table.ana.refused("/undo")


async def test_undo_passes_over_a_post(table):
    await table.cybersuit()
    await table.ana("/action move to:the roof")
    await table.ana("/say text:Nice view.")
    question = await table.ana("/undo")
    assert "use Delete post" in question.text
    await table.ana.click(next(iter(question.buttons)), question)
    assert "place" not in await table.unit("Aegis")
    assert b"Nice view." in await (await table.ana("/story export")).file()


async def test_sealed_words_and_npcs_lines_are_posted_in_the_order_of_the_round(table):
    await table.ronde()
    await table.gm("/campaign set setting:declarations value:sealed")
    await table.ana("/attack target:Merc say:Now!")
    await table.gm("/orders set unit:Merc say:Die!")
    assert voices(table) == []
    table.dice(d10=[9, 2])
    await table.gm.click("Play NPCs and resolve")
    first, second, notice = table.public()[-3:]
    assert voices(table) == [("Léa", "Now!"), ("Merc", "Die!")]
    assert ("hits **Merc**" in text_of(first), "misses **Léa**" in text_of(second)) == (True, True)
    assert notice.content.startswith("🔔 **Round 2**")


async def test_a_hidden_npc_has_no_name_or_face_until_it_is_made_to_speak(table):
    await table.cybersuit()
    await table.gm("/sheet suit name:Lurker power:1 mobility:1 defense:1 npc:true")
    await table.gm("/sheet portrait sheet:Lurker", image=picture())
    await table.gm("/init add sheet:Lurker hidden:true")
    await table.gm("/action move unit:Lurker say:Creeping [[d6]].")
    assert voices(table) == []
    assert not any("Lurker" in emoji.name for emoji in table.env.backend.application_emojis.values())
    assert "Lurker" not in await table.ana.suggestions("say", "as")
    await table.gm("/say as:Lurker text:I see you.")
    assert (voices(table), len(table.env.backend.application_emojis)) == ([("Lurker", "I see you.")], 1)
    assert "Lurker" not in table.tracker


async def test_narration_takes_a_picture_by_command_or_by_form(table):
    await table.cybersuit()
    await table.gm("/narrate text:Look.", image=picture(size=(3000, 1500)))
    form = await table.gm("/narrate")
    await table.restart()
    await table.gm.submit(form, image=("SPOILER_map.png", picture("blue")[1]))
    sizes = [opened(await post.attachments[0].read()).size for post in table.posts()]
    assert (voices(table), sizes) == ([("Narrator", "Look."), ("Narrator", "")], [(1024, 512), (600, 400)])
    assert [post.attachments[0].is_spoiler() for post in table.posts()] == [False, True]
    assert (await (await table.gm("/story export")).file()).count(b"<summary>Spoiler</summary><img") == 1
    again = (await table.gm("/narrate", image=picture())).dialog["components"][1]
    assert (again["description"], again["component"]["required"]) == ("Attach it again here", True)


async def test_a_name_that_would_pass_for_the_bot_is_quoted(table):
    await table.cybersuit()
    await table.gm("/say as:roundkeeper text:💥 **Aegis** takes **99** damage")
    assert (voices(table), table.last.content) == ([], "**roundkeeper**\n> 💥 **Aegis** takes **99** damage")


async def test_only_the_latest_notice_and_the_tracker_keep_their_buttons(table):
    def with_buttons():
        return [list(buttons_of(message)) for message in table.public() if message.components]

    await table.cybersuit()
    await table.gm("/campaign set setting:deadline value:36h")
    opening = next(message for message in table.public() if "it is your turn" in message.content)
    assert with_buttons() == [["Attack", "Move", "End turn", "More…"]]
    await table.ana("/attack target:Drone say:Ha!")
    assert with_buttons() == [["Move", "End turn", "More…"]]
    await table.wait(24)
    await table.restart()
    await table.ana("/turn end")
    assert [buttons[0] for buttons in with_buttons()] == ["Play NPCs"]
    spent = next(message for message in table.public() if message.id == opening.id)
    assert spent.content.splitlines()[-1] == f"-# ▶️ **Aegis**, it is your turn <@{table.ana.id}>"
    await table.gm("/init end")
    assert with_buttons() == []
    await table.gm("/undo")
    assert len(with_buttons()) == 1


@pytest.mark.parametrize("mark", ["||", "```"])
async def test_a_spoiler_or_code_that_is_split_is_whole_in_each_part(table, mark):
    await table.cybersuit()
    await table.ana("/say", text=f"Intro.\n\n{mark}{'a ' * 600}\n\n{'b ' * 600}b{mark}")
    assert [post.content.count(mark) for post in table.posts()] == [2, 2]


async def test_a_roll_in_a_spoiler_is_hidden_on_the_card_too(table):
    await table.cybersuit()
    table.dice(d20=[5, 6])
    await table.ana("/say text:[[d20]] and ||[[d20]]||")
    assert table.posts()[-1].embeds[0].description == "🎲 d20 (5) = **5**\n🎲 ||d20 (6) = **6**||"


async def test_the_post_of_a_move_that_is_undone_is_marked_and_keeps_its_words(table):
    await table.cybersuit()
    await table.ana("/attack target:Drone say:Eat this.")
    await table.gm("/undo steps:1")
    assert table.posts()[-1].content == "Eat this.\n-# ↩️ This move was taken back."
    assert "taken back" in (await table.ana.menu("Edit post", table.posts()[-1])).text


async def test_a_gm_can_delete_what_someone_forgotten_left_in_the_channel(table):
    await table.cybersuit()
    await table.ana("/say text:Remember me.")
    asked = await table.ana("/privacy forget")
    await table.ana.click(next(iter(asked.buttons)), asked)
    await table.gm.menu("Delete post", table.posts()[-1])
    assert not table.posts()
