"""An export imports to the same campaign."""

from tests.simulation.checks.answers import nothing_fails
from tests.simulation.checks.undo import differences
from tests.simulation.script import Move
from tests.simulation.sitting import GM


def _contents(stored):
    """Without the ids of rows, which an import hands out anew."""
    fights = list(stored.states)
    return {
        "settings": (stored.settings, stored.options.paused, stored.options.away),
        "games": {system: file.text for system, file in stored.games.items()},
        "scenes": sorted(row["data"] for row in stored.rows["scenes"] if row["campaign_id"] == stored.campaign),
        "sheets": tuple(stored.sheets[number] for number in sorted(stored.sheets)),
        "states": tuple((fights.index(step.fight), step.state) for step in stored.steps),
        "log": tuple((step.actor, step.id in stored.voided, step.record.events) for step in stored.steps),
    }


async def an_export_imports_to_the_same_campaign(table, beat):
    if not beat.after.options:
        return
    export = await table.probe(Move(GM, "type", "/campaign export"))
    await nothing_fails(table, export)
    assert not export.refused, export.answers[0].text
    elsewhere = table.table.second_server()
    answer = await elsewhere.gm.tries("/campaign import", file=("saga.roundkeeper.gz", export.answers[-1].files[0]))
    arrived = table.ledger.read(elsewhere.server.guild.id)
    assert arrived.options, f"the export does not import: {answer.text}"
    for (what, sent), found in zip(_contents(export.after).items(), _contents(arrived).values(), strict=True):
        assert sent == found, f"after an import, the {what} have {differences(sent, found)[:5]}"
