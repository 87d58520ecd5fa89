"""A game's text as people type it, and each mistake with its line."""

import re

import pytest

from bot.features.game_files import editions
from bot.features.game_files.refusals import BadGame
from bot.text.refusals import refusal_post
from rules.refusal import Refusal
from tests.games_from_files import FOILS, TAVERN
from tests.table import GAMES

BARE = 'name = "A"\n[figures]\nhp = 5\n'


def read(text):
    return editions.read(GAMES, text).stored


def said(text, language="en"):
    with pytest.raises(Refusal) as refused:
        read(text)
    return refusal_post(GAMES.languages[language], refused.value).text


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text.replace('= "', "= “").replace('"\n', "”\n"),
        lambda text: text.replace('= "', "= “"),
        lambda text: text.replace('= "', "= «\u00a0").replace('"\n', "\u00a0»\n"),
        lambda text: text.replace('name = "Hit"', "name = ‘Hit’"),
        lambda text: text.replace('"ruse aiguë"', "ruse aiguë"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" = ", "\u00a0= "),
        lambda text: re.sub(r'(?m)= "(.*)"$', r"= \1", text).replace('"ruse aiguë" =', "ruse aiguë:"),
        lambda text: re.sub(r"(?m)^(\w+) =", r"\1:", text),
        lambda text: f"```toml\n{text}```",
        lambda text: "\ufeff" + text.replace("[stats]", "[Stats]").replace("damage =", "Damage ="),
    ],
)
def test_what_a_phone_does_to_a_text_changes_nothing(mangle):
    assert read(mangle(TAVERN)).keys == read(TAVERN).keys


def test_curly_marks_inside_a_text_or_a_comment_are_its_own():
    text = "# l’attaque « forte »\n" + BARE.replace('"A"', '"Le “grand” jeu d’Ys"')
    assert (read(text).name, read(text).text) == ("Le “grand” jeu d’Ys", text)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (BARE + "[[ability]]\nname = Shot\ndamage = d6\ncost = 1 powder\n", 7, "like `spends = "),
        (BARE + "[[condition]]\nname = Cut\nzzz = 1\n", 6, "`hurts`"),
        (BARE + "[[weapon]]\nname = Épée\ndégâts = d6\n", 6, "Did you mean `damage`?"),
        (BARE + "[rolls]\nattack = d20 - cible.hp\n", 5, "Did you mean `target.hp`?"),
        (BARE + "[rolls]\nattack = hp > 1 et hp < 4\n", 5, "Did you mean `and`?"),
        (BARE + "ac = sang-froid\n[stats]\nSang-froid = 1\n", 4, "Did you mean `sang_froid`?"),
        ("based_on = cybersuit\nfigures.ac = 8 + mobilidade\n", 2, "Did you mean `mobility`?"),
        (BARE.replace('"A"', '"A'), 1, 'Try `name = "A"`'),
        (BARE + "hp = 6\n", 4, "already written above"),
        (BARE + "[rolls\n", 4, "A heading stands alone"),
        (BARE + "just words\n", 4, "A line is"),
        (BARE + "[counters]\nmana = { max = 5\n", 5, "Close each bracket"),
        (BARE + "[counterz]\nmana = 5\n", 4, "Did you mean `counters`?"),
        (BARE + "[helth]\n", 4, "Did you mean `health`?"),
        (BARE + 'ac = "8 + hpp"\n', 4, "Did you mean `hp`?"),
        (BARE + 'a = "b"\nb = "a"\n', 4, "need each other"),
        (BARE + '[turns]\nbetter = "low"\n', 5, "belongs at the top"),
        ("hp = 3\n" + BARE, 1, "Put it under `[figures]`"),
        (BARE + "[stats]\nD20 = 1\n", 5, "would be read as a die"),
        (TAVERN.replace("natural = 1", "natural = 21"), 29, "**Slip** can never hold"),
        (TAVERN.replace("4 breath", "4 breth"), 44, "`breath`"),
        (TAVERN.replace('name = "Tankard"\n', ""), 37, 'Add `name = "…"`'),
        (FOILS.replace('"5-6"', '"2-3"'), 6, "**Point** can never hold"),
        (FOILS.replace("[{", "[\n{").replace("}, {", "},\n{").replace("= 1 }", '= "x y" }'), 8, "cannot be read"),
        ('based_on = "rondo"\n', 1, "Did you mean `ronde`?"),
        ('based_on = "ronde"\n\n[turns]\norder = "initiative"\n', 4, "cannot be changed in this book"),
        (BARE.replace('"A"', '"cybersuit"'), 1, "one of the bot's own games"),
        (BARE + "x = " + "{a=" * 3000 + "1" + "}" * 3000, 4, "A line is"),
    ],
)
def test_a_mistake_has_its_line_its_cause_and_a_suggestion(text, line, words):
    assert f"**Line {line}**" in (told := said(text)) and words in told, told


def test_all_mistakes_are_told_at_once_in_the_order_of_their_lines():
    with pytest.raises(BadGame) as bad:
        read(TAVERN.replace("might = 2", "migth = 2"))
    assert [each.line for each in bad.value.found] == [8, 12, 18, 23, 35]


@pytest.mark.parametrize("language", ["en", "fr", "pt-BR"])
def test_a_text_of_nothing_but_mistakes_fits_one_message_and_stays_text(language):
    text = BARE + "".join(f'f{n} = "@everyone ``` {"*" * 400}"\n' for n in range(30))
    assert len(told := said(text, language)) < 2000
    assert "```" not in told and "“@everyone" not in told


def test_a_text_past_the_limit_is_refused_by_its_size():
    assert "64 KiB" in said(BARE + "#" * 65_536)
