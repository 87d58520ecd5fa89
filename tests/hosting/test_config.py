import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from bot.config import Config, ConfigError, load_config
from bot.storage.claims import sqlite_file

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


def test_the_example_holds_every_key_at_its_default():
    defaults = Config().model_dump(mode="json")
    defaults["discord"]["token"] = Config().discord.token.get_secret_value()
    assert tomllib.loads(EXAMPLE.read_text()) == defaults


def test_the_example_explains_every_key():
    lines = EXAMPLE.read_text().splitlines()
    above = {line: before for before, line in pairwise(lines) if line[:1].isalpha()}
    assert len(above) == sum(map(len, Config().model_dump().values()))
    assert [line for line, before in above.items() if not before.startswith("# ")] == []


def test_relative_paths_start_beside_the_file(tmp_path):
    folder = tmp_path / "100% sure? é"
    folder.mkdir()
    config = load_config(folder / "config.toml")
    assert sqlite_file(config.database.url) == folder / "roundkeeper.db"
    assert config.backups.folder == folder / "backups"


def test_the_environment_overrides_one_key_and_leaves_its_neighbours(tmp_path, monkeypatch):
    (tmp_path / "c.toml").write_text("[backups]\nkeep = 3\ndaily = false")
    monkeypatch.setenv("ROUNDKEEPER_BACKUPS__KEEP", "9")
    backups = load_config(tmp_path / "c.toml").backups
    assert (backups.keep, backups.daily) == (9, False)


def test_a_mistake_in_the_environment_names_the_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_HEALTH__PORT", "high")
    with pytest.raises(ConfigError, match=r"^ROUNDKEEPER_HEALTH__PORT: health\.port"):
        load_config(tmp_path / "c.toml")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[discord]\ntokn = "hunter2"', "discord.tokn: unknown key"),
        ('token = "hunter2"', "token: unknown key"),
        ('_env_file = "hunter2"', "_env_file: unknown key"),
        ('discord = "hunter2"', "discord: must be a [section]"),
        ('[discord]\ntoken = "Bot hunter2"', "discord.token"),
        ("[discord]\ntoken = hunter2", "line 2"),
        ('[database]\nurl = "mysql://u:hunter2@127.0.0.1/x"', "database.url"),
        ('[database]\nurl = "postgresql+asyncpg://u:hunter2/x"', "database.url"),
        ('[database]\nurl = "postgresql+asyncpg://u:hunter2@127.0.0.1/x?sslmode=require"', "ssl="),
        ('[database]\nurl = "sqlite+aiosqlite:///:memory:"', "database.url"),
        ("[backups]\nkeep = 0", "backups.keep"),
        ("[sharding]\nshard = 1", "sharding.shard"),
        ("[sharding]\ncount = 2", "need PostgreSQL"),
    ],
)
def test_a_mistake_is_one_line_that_names_the_key_and_not_the_value(tmp_path, text, named):
    (tmp_path / "c.toml").write_text(text)
    with pytest.raises(ConfigError) as caught:
        load_config(tmp_path / "c.toml")
    (line,) = str(caught.value).splitlines()
    assert named in line
    assert "hunter2" not in line
