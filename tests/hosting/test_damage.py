"""`restore` reads every value of a backup before it changes anything."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.registry import Registry
from bot.games.ronde.presenter import GAME as RONDE
from bot.hosting.backups import Backups
from bot.hosting.restore import restore
from bot.storage.errors import StorageError
from tests.hosting.tools import roundkeeper, rows
from tests.table import GAMES

RELEASED = sorted((Path(__file__).parents[1] / "released").rglob("database.sqlite"))
STORED = [
    "campaigns.name",
    "campaigns.charter",
    "encounters.waits",
    "steps.state",
    "steps.record",
    "sheets.data",
    "scenes.data",
    "outbox.post",
    "pictures.data",
]


@pytest.fixture
async def backup(table, config):
    await table.cybersuit(begin=False)
    await table.gm("/init save name:Ambush")
    await table.gm("/init begin")
    await table.bot.database.close()
    backup = await Backups(config).take("manual")
    change(backup, """insert into outbox values (1, 1, 1, null, '[1,{"text":"Still to be said"}]')""")
    change(backup, "insert into pictures values (1, '6105d6cc76af400325e94d58', 1, 0, cast('image' as blob))")
    return backup


def change(file, statement, *values):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(statement, values).fetchall()


def overwrite(file, place, noise):
    """Eight bytes in the middle of the table's last value."""
    name, column = place.split(".")
    ((row, kind, value),) = change(
        file, f"select rowid, typeof({column}), cast({column} as blob) from {name} order by rowid desc limit 1"
    )
    spoilt = value[: len(value) // 2] + noise * 8 + value[len(value) // 2 + 8 :]
    change(file, f"update {name} set {column} = cast(? as {kind}) where rowid = ?", spoilt, row)


async def test_each_kind_of_damage_is_named_and_nothing_changes(backup, config, url, tmp_path):
    before = await rows(url)
    for place in STORED:
        for noise in (b"\xff",) if place == "campaigns.name" else (b"\xff", b'"'):
            overwrite(copy := Path(shutil.copy(backup, tmp_path / "copy.db")), place, noise)
            with pytest.raises(StorageError, match=rf"cannot read {place} \(\w+ \d+[^;]*\)\. Nothing was changed"):
                await restore(Backups(config), copy, GAMES)
    assert await rows(url) == before
    await restore(Backups(config), backup, GAMES)


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("update steps set at = 'noon'", r"steps.at .*, and \d+ more"),
        ("update sheets set kind = 'mechb'", "sheets.data"),
        ("update encounters set system = 'cybersuiu'", "steps.state"),
    ],
)
async def test_a_value_of_the_wrong_kind_is_damage(backup, config, statement, words):
    change(backup, statement)
    with pytest.raises(StorageError, match=words):
        await restore(Backups(config), backup, GAMES)


async def test_the_command_says_which_step_in_one_line(backup, config_file, discord):
    overwrite(backup, "steps.state", b"x")
    ((fight, revision),) = change(backup, "select encounter_id, revision from steps order by id desc limit 1")
    code, (line,) = await roundkeeper(discord, "restore", backup, "--config", config_file)
    assert code == 2
    assert f"steps.state (encounter_id {fight}, revision {revision})" in line


async def test_a_game_that_is_not_installed_is_no_damage(backup, config):
    await restore(Backups(config), backup, Registry([RONDE]))


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.parent.name)
async def test_what_a_release_wrote_is_no_damage(file, config, tmp_path):
    await restore(Backups(config), Path(shutil.copy(file, tmp_path / "old.db")), GAMES)
