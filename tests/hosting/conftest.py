import os

import pytest

from bot.config import load_config
from bot.storage.database import Database
from tests.loopback import loopback


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ROUNDKEEPER_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def config_file(tmp_path, database_settings):
    (tmp_path / "host.toml").write_text(database_settings)
    return tmp_path / "host.toml"


@pytest.fixture
def config(config_file):
    """It names the same database as the `table` fixture's bot."""
    return load_config(config_file)


@pytest.fixture
def url(config):
    return config.database.url


@pytest.fixture
async def open_database(url):
    """Opens it as a starting process would."""
    opened = []

    async def open_(shard=(0, 1), back_up=None):
        opened.append(database := Database(url, shard))
        await database.migrate(back_up)
        return database

    yield open_
    for database in opened:
        await database.close()


@pytest.fixture
async def discord(tmp_path):
    async with loopback(tmp_path) as server:
        yield server
