"""The authors of what a release stored are worked out once, and erasure and undo then reach back across that."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tests.features.privacy.test_privacy import assert_it_imports, forget
from tests.files import everything
from tests.released import mid_fight
from tests.released.test_statuses import STAGED

RELEASES = sorted(Path(__file__).parent.glob("*/mid-fight"))
BOBS = ("Kestrel dives in.", "A falling crate", "Bombs away.", str(mid_fight.PEOPLE["bob"]))
ANAS = ("For the record.", "Léa takes aim.", str(mid_fight.PEOPLE["ana"]))


@pytest.fixture
def database_settings():
    return ""


@pytest.mark.parametrize("source", ["database", "archive"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)
async def test_each_person_s_words_go_with_them_and_undo_goes_on(table, release, tmp_path, source):
    await (mid_fight.upgrade(table, release, tmp_path) if source == "database" else mid_fight.move(table, release))
    await table.ana("/turn end")
    assert table.said("Kestrel dives in.")
    await table.gm("/undo steps:3")
    assert (await table.unit("Drone 2"))["hp"] > 0
    stored = await everything(table)
    assert [stored.count(words) for words in BOBS[:3]] == [1, 1, 1]

    await forget(table.bob)
    stored = await everything(table)
    assert [trace for trace in (*BOBS, *ANAS) if trace in stored] == [*ANAS]
    await table.gm("/undo steps:3")
    await forget(table.ana)
    stored = await everything(table)
    assert [trace for trace in (*BOBS, *ANAS) if trace in stored] == []
    await assert_it_imports(table)


async def test_an_erasure_that_the_release_left_half_done_is_finished(table, tmp_path):
    folder, bob = shutil.copytree(STAGED, tmp_path / "release"), mid_fight.PEOPLE["bob"]
    with closing(sqlite3.connect(folder / "database.sqlite")) as db, db:
        ((step, state, record),) = db.execute(
            "select id, state, record from steps where actor_id = ? order by id desc limit 1", [bob]
        )
        rewritten = zlib.compress(zlib.decompress(state).replace(b'"name":"Dock"', b'"name":"Pier"'))
        db.execute("insert into rewrites values (1, ?, ?, ?)", [step, rewritten, record])
        db.execute("insert into forgettings values (?, ?, 1, '[\"bob\"]', 1)", [mid_fight.GUILD, bob])
    await mid_fight.upgrade(table, folder, tmp_path)
    stored = await everything(table)
    assert "Pier" in stored and str(bob) not in stored and "Kestrel climbs." not in stored


async def test_a_damaged_step_does_not_stop_the_upgrade(table, tmp_path):
    folder = shutil.copytree(STAGED, tmp_path / "release")
    with closing(sqlite3.connect(folder / "database.sqlite")) as db, db:
        db.execute("update steps set state = x'00' where id = 1")
    await mid_fight.upgrade(table, folder, tmp_path)
    await table.ana("/turn end")
    assert table.said("Kestrel climbs.")
