"""A world: notes and counters, a channel's own setting, a duel under way, a challenge and a check that waits."""

from tests.released.mid_fight import seat


async def write(table, folder):
    """In the dock, Léa has declared in a duel with Marc. In the street, Odile is challenged and Paul owes a check."""
    street = seat(table)["street"]
    gm, ana, bob = table.gm, table.ana, table.bob
    await gm("/campaign create name:Saga")
    await gm.at(street)("/campaign link campaign:Saga")
    for name, owner in (("Léa", "ana"), ("Marc", "bob"), ("Odile", "ana"), ("Paul", "bob")):
        await gm(f"/sheet person name:{name} weight:70 owner:{owner}")
    await gm("/counter sheet:Odile name:Credits change:500 reason:The dock")
    await ana("/sheet note sheet:Odile name:Past text:A saboteur secret:true")
    await gm.at(street)("/campaign set setting:deadline value:2 days here:true")
    await ana("/attack unit:Léa target:Marc say:Draw.")
    await bob.click("Accept")
    await bob.at(street)("/attack unit:Paul target:Odile say:You too.")
    await gm.at(street)("/ask who:Paul check:d10 against:6 text:Who is at the window?")
