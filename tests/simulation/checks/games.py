"""A game's file: who changes it, its export, its id and its counters."""

import re

from bot.core.refusals import NoChange
from bot.text.refusals import explain
from tests.simulation.checks.answers import nothing_fails
from tests.simulation.script import Move
from tests.simulation.sitting import GM

INTERNAL_ID = re.compile(r"\bown\\?:\d+")


async def only_a_gm_changes_a_game(table, beat):
    assert beat.move.who == GM or beat.before.editions == beat.after.editions, f"{beat.move.who} changed a game"


async def a_games_export_imports_as_no_change(table, beat):
    """After each change, and each undo of one."""
    for system, file in beat.after.games.items():
        if beat.before.editions.get(system) != beat.after.editions.get(system):
            export = await table.probe(Move(GM, "type", f"/game export game:{file.based_on or file.name}"))
            await nothing_fails(table, export)
            assert not export.refused, export.answers[0].text
            again = await table.probe(Move(GM, "type", "/game import", file=export.answers[-1].files[0].decode()))
            await nothing_fails(table, again)
            same = any(explain(t, NoChange()) in again.answers[0].text for t in table.bot.games.languages)
            assert same, f"the game's export does not import as no change\n{again}"


async def nobody_reads_an_internal_id(table, beat):
    for text in map(str, (*beat.messages, beat.form)):
        found = INTERNAL_ID.search(text)
        assert not found, f"the id {found[0]} shows in: {text[max(found.start() - 300, 0) : found.end() + 100]}"


def _sheets(stored):
    return stored.sheets | {number: unit.sheet for number, unit in stored.units.items() if number < 0}


async def a_counter_keeps_its_bounds(table, beat):
    """As it is read, and as it is written. A level that was written under a higher maximum may stay, or be put back."""
    earlier = _sheets(beat.before)
    for number, sheet in _sheets(beat.after).items():
        for key in sheet.file.counters:
            written = sheet.custom.get(key)
            fresh = number in earlier and written != earlier[number].custom.get(key) and not beat.undone
            for level in filter(None, (sheet.figures.get(key), fresh and written)):
                most = sheet.figures.most(key)
                assert 0 <= level <= (level if most is None else max(most, 0)), (
                    f"{sheet.name} has {level} of {most} {key}"
                )
