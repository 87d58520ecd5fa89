from pathlib import Path

import pytest

from bot import create_bot
from bot.core.messages.choices import CHOICES
from bot.demo.server import simulated_bot
from bot.storage.errors import StorageError
from examples.snowballs.presenter import GAME
from rules.commands import ClearOrders
from tests.table import GAMES


def names(bot):
    commands = list(bot.tree.walk_commands())
    options = {f"{c.qualified_name} {option.display_name}" for c in commands for option in getattr(c, "parameters", ())}
    return {command.qualified_name for command in commands} | options | {*bot.games.settings, *bot.clicks.routes}


def test_two_bots_in_one_process_share_nothing(tmp_path):
    before = create_bot(tmp_path / "config.toml")
    snow = create_bot(tmp_path / "config.toml", games=[GAME])
    after = create_bot(tmp_path / "config.toml")
    assert names(before) == names(after)
    assert {"action duck", "sheet child", "snow"} <= names(snow) - names(after)
    assert {"deploy-fighters", "attack mba", "ac-tie", "eject"} <= names(after) - names(snow)
    assert {"shield", "sheet ability shield", "init set wing", "declarations"} <= names(after) - names(snow)
    assert {"attack to", "attack end", "action use end", "init set initiative", "init set extra", "turns"} <= names(
        snow
    )
    assert [bot.games.languages["fr"]("Aim") for bot in (before, snow, after)] == ["Aim", "Visée", "Aim"]
    assert [bot.games.languages["fr"]("Bare hands") == "Bare hands" for bot in (snow, after)] == [True, False]


def test_a_game_comes_in_by_an_entry_point(tmp_path, monkeypatch):
    (package := tmp_path / "snowballs-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: snowballs\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[roundkeeper.games]\nsnowballs = examples.snowballs.presenter:GAME\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert {"action duck", "action hack"} <= names(create_bot(tmp_path / "config.toml"))


def test_two_games_cannot_share_a_name(tmp_path):
    with pytest.raises(ValueError, match="two games are called 'snowballs'"):
        create_bot(tmp_path / "config.toml", games=[GAME, type(GAME)()])


class TestWithoutOurGames:
    @pytest.fixture
    def games(self):
        return [GAME]

    async def test_an_archive_names_the_game_that_it_needs(self, table):
        archive = Path(__file__).parents[1] / "released" / "0.1.0" / "campaign.roundkeeper.gz"
        assert "needs the game “ronde”" in await table.gm.refused(
            "/campaign import", file=("a.gz", archive.read_bytes())
        )

    async def test_a_bot_does_not_start_on_fights_that_it_cannot_play(self, table, tmp_path, database_settings):
        await table.gm("/init start")
        await table.bot.database.close()
        ours = simulated_bot(tmp_path, None, database_settings)
        with pytest.raises(StorageError, match="holds fights of snowballs"):
            await ours.setup_hook()
        await ours.database.close()


@pytest.mark.parametrize("game", [*GAMES], ids=lambda game: game.title)
def test_every_action_has_a_name_in_the_chooser(game):
    named = {choice.action for choices in (CHOICES, *game.declared("CHOICES")) for choice in choices}
    assert game.rules.action_kinds.keys() - {ClearOrders.KIND} <= {kind.KIND for kind in named}
