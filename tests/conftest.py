import gc
import logging
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings

from bot.demo.server import SETTLE_SECONDS, simulated_bot, speaking
from bot.features.forecast import service as forecast
from bot.games.registry import installed_games
from tests import prepared, statement_cache
from tests.hosting import postgres
from tests.shortcuts import shortcuts
from tests.table import LoadedDice, Table

SLOW_FOLDERS = {
    *("chat", "demo", "discord_io", "forecast", "hosting", "simulation"),  # real processes, or whole campaigns
    *("archives", "docs", "privacy", "released", "sheet_files"),  # whole files and databases
}
INSTALLED_GAMES = installed_games()
MEMORY = Path("/dev/shm")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
statement_cache.share_between_engines()


def pytest_ignore_collect(collection_path, config):
    """Spare each worker the import of files whose tests are all left out."""
    if config.option.markexpr == "not slow" and collection_path.is_file():
        return collection_path.parent.name in SLOW_FOLDERS or None
    return None


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.simcord(settle_timeout=SETTLE_SECONDS))


def pytest_collection_finish():
    """Collect garbage seldom, and never walk what was imported. Most of what a test makes lives until it ends."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture
def short_forecasts():
    """For tests of what a forecast says, rather than of its figures."""
    with patch.object(forecast, "Job", partial(forecast.Job, runs=20)):
        yield


@pytest.fixture
def tmp_path(request):
    """A quick test's bot keeps its files in memory where the system allows, so that no commit waits for the disk."""
    if "table" in request.fixturenames and MEMORY.is_dir() and not request.node.get_closest_marker("slow"):
        with TemporaryDirectory(dir=MEMORY) as folder:
            yield Path(folder)
    else:
        yield request.getfixturevalue("tmp_path")


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture
def database_settings():
    """Extra configuration for the bot under test: SQLite in the test's own folder, unless TEST_POSTGRES is set."""
    if not postgres.SERVER:
        yield ""
        return
    with postgres.new_database() as url:
        yield f'[database]\nurl = "{url}"\n'


@pytest.fixture
def games():
    """Every installed one, unless a test says otherwise."""
    return INSTALLED_GAMES


@pytest.fixture
def simcord_bot(tmp_path, dice, database_settings, games):
    if not (postgres.SERVER or (tmp_path / prepared.DATABASE).exists()):
        prepared.install_database(tmp_path)
    with shortcuts(), prepared.known_commands() if games is INSTALLED_GAMES else nullcontext():
        yield simulated_bot(tmp_path, dice, database_settings, games)


@pytest.fixture
async def table(simcord_env, tmp_path, dice, database_settings, games, caplog, request):
    prepared.install_commands(simcord_env)
    locales = {}
    with speaking(locales):
        table = Table(simcord_env, dice, locales, lambda: simulated_bot(tmp_path, dice, database_settings, games))
        if games is INSTALLED_GAMES and not (database_settings or "monkeypatch" in request.fixturenames):
            prepared.allow_snapshots(table, tmp_path)
        yield table
    await table.bot.database.close()
    # Errors in listeners and autocomplete only reach the log.
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(errors) == table.expected_errors, [(record.getMessage(), record.exc_info) for record in errors]
