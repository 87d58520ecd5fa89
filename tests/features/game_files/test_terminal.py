"""`roundkeeper game FILE`, in a folder with no configuration and no database."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot import cli
from bot.features.game_files.templates import TEMPLATES
from bot.text.markdown import plain
from tests.table import GAMES

D20 = TEMPLATES[0].text("en")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "_games", lambda: GAMES)


def check(content, *options):
    Path("game.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return CliRunner().invoke(cli.app, ["game", "game.toml", *options], catch_exceptions=False)


async def test_it_prints_what_the_bot_answers_and_writes_nothing(table, tmp_path):
    before = set(tmp_path.iterdir())
    result = check(D20)
    assert (result.exit_code, set(tmp_path.iterdir()) - before) == (0, {tmp_path / "game.toml"})
    answer = await table.gm("/game import", file=("game.toml", D20.encode()))
    told = [plain(line) for line in answer.text.splitlines() if line]
    assert [line for line in result.stdout.splitlines() if line] == told
    assert "- HP = 14 + 3 * vigour" in told


def test_it_speaks_the_language_asked_for_and_reads_a_file_from_notepad():
    result = check(TEMPLATES[0].text("fr").replace("\n", "\r\n").encode("utf-16"), "--language", "fr")
    assert result.exit_code == 0
    assert "20 PV · Épée d8" in result.stdout


def test_a_book_is_told_by_its_changes_with_those_that_settings_hold():
    result = check('based_on = "ronde"\n[exceptional]\npercent = 300\n')
    assert result.exit_code == 0
    assert "exceptional.percent = 300 (the book has 150)" in result.stdout


def test_each_mistake_has_its_line_its_cause_and_a_suggestion():
    text = D20.replace("3 * vigour", "3 * vigor").replace("initiative =", "initative =")
    result = check(text)
    assert result.exit_code == 1
    first, second = (paragraph.splitlines() for paragraph in result.stdout.split("\n\n"))
    for (cause, quoted), wrong, right in ((first, "vigor", "vigour"), (second, "initative", "initiative")):
        assert cause.startswith(f"Line {text.splitlines().index(quoted.strip()) + 1}: ")
        assert all(word in cause for word in (wrong, right))


def test_a_list_of_mistakes_that_was_cut_short_says_so():
    result = check(D20.replace("[figures]", "[figures]\n" + "".join(f'f{n} = "nothing"\n' for n in range(12))))
    assert (result.stdout.count("Line "), "There may be more" in result.stdout) == (10, True)


def test_a_file_sends_the_terminal_no_command():
    result = check(D20.replace('"d20 + agility"', '"d20 + \\u009b2J"'))
    assert result.exit_code == 1
    assert "\x9b" not in result.stdout


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not plain text"),
        (b"# a note\n" * 10_000, "64 KiB"),
        (b"# a note\n" * 100_000, "64 KiB"),
    ],
    ids=["empty", "picture", "large", "huge"],
)
def test_what_is_no_game_gets_one_line(content, said):
    result = check(content)
    (line,) = result.output.splitlines()
    assert (result.exit_code, said in line) == (1, True)


@pytest.mark.parametrize("name", ["typo.toml", "."])
def test_a_file_that_cannot_be_opened_is_named(name):
    result = CliRunner().invoke(cli.app, ["game", name], catch_exceptions=False)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, line.startswith(f"{name}: ")) == (2, True)
