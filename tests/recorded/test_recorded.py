"""Three whole fights read word for word as they were recorded."""

import difflib
import os
from pathlib import Path

import pytest

from tests.recorded import fights
from tests.recorded.recorder import Recorder

FIGHTS = {
    "cybersuit": (fights.cybersuit, "en-US"),
    "ronde-people": (fights.people, "fr"),
    "ronde-ships": (fights.ships, "pt-BR"),
}


@pytest.mark.parametrize("name", FIGHTS)
async def test_the_fight_reads_as_recorded(table, name):
    script, language = FIGHTS[name]
    game = Recorder(table, language)
    await script(game, table.dice)
    for seat, form in ((game.gm, "json"), (game.ana, "markdown"), (game.bob, "json")):
        await seat.export(form)
    path, played = Path(__file__).with_name(f"{name}.txt"), game.transcript()
    if os.environ.get("RECORD_FIGHTS"):
        path.write_text(played, encoding="utf-8", newline="\n")
    recorded = path.read_text(encoding="utf-8")
    if played != recorded:
        diff = difflib.unified_diff(recorded.splitlines(), played.splitlines(), path.name, "now", lineterm="")
        pytest.fail("\n".join([*diff, "", "If the change is meant, run `make record` and commit it."]), pytrace=False)
