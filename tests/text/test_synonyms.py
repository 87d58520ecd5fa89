import re
import tomllib

import pytest

from bot.text.synonyms import SYNONYMS, Synonyms
from bot.text.translator import LOCALES


def folder(path, **languages):
    for language, text in languages.items():
        (path / language).mkdir(parents=True)
        (path / language / "synonyms.toml").write_text(text, encoding="utf-8")
    return path


def test_languages_and_folders_add_up(tmp_path):
    shared = folder(tmp_path / "bot", en='headings.hp = ["Life"]', fr='headings.hp = ["santé"]')
    game = folder(tmp_path / "game", fr='headings.aim = ["visée"]\nheadings.hp = ["chaleur"]')
    synonyms = Synonyms([shared, game, tmp_path / "a game with none"])
    assert synonyms.meanings("headings") == {"life": "hp", "sante": "hp", "chaleur": "hp", "visee": "aim"}


def test_a_pattern_takes_the_longest_word_as_written_or_folded(tmp_path):
    pattern = Synonyms([folder(tmp_path, fr='a.b = ["dé", "dégât", "p.v"]')]).pattern("a.b")
    assert re.findall(pattern, "dégât degat pxv p.v") == ["dégât", "degat", "p.v"]


def test_a_word_outside_a_list_is_refused(tmp_path):
    with pytest.raises(TypeError, match=r"headings\.aim must be a list"):
        Synonyms([folder(tmp_path, en='headings.aim = "accuracy"')])


def test_no_language_has_a_table_that_english_does_not_explain():
    tables = {path.parent.name: tomllib.loads(path.read_text("utf-8")).keys() for path in LOCALES.glob("*/*.toml")}
    assert tables["fr"] | tables["pt_BR"] <= tables["en"]
    assert {"yes", "oui", "sim"} <= SYNONYMS.words("answers.yes")
