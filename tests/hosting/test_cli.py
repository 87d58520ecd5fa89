"""The commands that need no Discord."""

import base64
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import bot.demo
from bot import cli
from bot.config import load_config
from bot.text.translator import LANGUAGES
from tests.loopback.process import ROOT

APPLICATION = 1234567890123456789
TOKEN = base64.b64encode(str(APPLICATION).encode()).decode().rstrip("=") + ".made-up.for_tests"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def roundkeeper(*arguments, typed=None):
    return CliRunner().invoke(cli.app, arguments, input=typed, catch_exceptions=False)


def test_setup_writes_a_private_file_and_prints_the_invite_link(tmp_path):
    result = roundkeeper("setup", typed=f" {TOKEN} \n")
    assert result.exit_code == 0
    assert f"client_id={APPLICATION}&" in result.output
    assert "permissions=2252075228580864" in result.output
    assert load_config(tmp_path / "config.toml").discord.token.get_secret_value() == TOKEN
    assert os.name != "posix" or (tmp_path / "config.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("discord_section", ['[discord]\ntoken = "old"\n', "[discord]\n", ""])
def test_setup_again_changes_only_the_token(tmp_path, discord_section):
    file = tmp_path / "mine.toml"
    file.write_text(f"{discord_section}[backups]\nkeep = 3  # small disk")
    assert roundkeeper("setup", "--config", "mine.toml", typed=TOKEN).exit_code == 0
    assert load_config(file).discord.token.get_secret_value() == TOKEN
    assert "keep = 3  # small disk" in file.read_text()
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("pasted", [str(APPLICATION), "a" * 32, "a" * 24 + ".b.c", TOKEN + '"'])
def test_setup_refuses_what_is_not_a_token(tmp_path, pasted):
    result = roundkeeper("setup", typed=pasted)
    assert result.exit_code == 2
    assert "not a bot token" in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["backup"], "There is no database"),
        (["backup", "--config", "typo.toml"], "typo.toml: no such file"),
        (["restore", "typo.db"], "There is no database"),
        (["copy-db", "mysql://127.0.0.1/x"], "must start with"),
        (["copy-db", "sqlite+aiosqlite:///new.db"], "There is no database"),
    ],
)
def test_a_mistake_is_one_line_and_creates_nothing(tmp_path, arguments, said):
    result = roundkeeper(*arguments)
    (line,) = result.output.splitlines()
    assert result.exit_code == 2
    assert said in line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["demo", "playground"])
def test_a_missing_extra_is_one_line(monkeypatch, command):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = roundkeeper(command)
    (line,) = result.output.splitlines()
    assert result.exit_code == 2
    assert f'pip install ".[{command}]"' in line


def test_the_demo_and_the_playground_get_their_options(monkeypatch):
    calls = []
    for name in ("show", "playground"):
        monkeypatch.setattr(bot.demo, name, SimpleNamespace(main=lambda *given: calls.append(given)), raising=False)
    roundkeeper("demo")
    roundkeeper("demo", "--language", "pt-br")
    roundkeeper("playground")
    roundkeeper("playground", "--language", "fr", "--port", "8123", "--no-browser")
    assert calls == [("en",), ("pt-BR",), ("en", None, True), ("fr", 8123, False)]


def test_every_language_is_offered():
    assert tuple(cli.Language) == LANGUAGES


async def test_a_start_with_nothing_to_migrate_loads_nothing_heavy(open_database, url):
    await (await open_database()).close()
    script = """
import asyncio, sys
import bot.cli, bot.client
async def start(database):
    await database.migrate()
    await database.close()
asyncio.run(start(bot.client.Database(sys.argv[1])))
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script, url], cwd=ROOT, text=True).split())
    assert "discord" in loaded
    assert not loaded & {"alembic", "simcord", "PIL"}
