"""Small games for tests, and a fight in one."""

from tests.prepared import prepared

TAVERN = """\
name = "Tavern"  # a comment of the author's

[stats]
might = 2
"ruse aiguë" = { default = 1, min = 0, max = 5 }

[figures]
hp = "10 + 5*might"
ac = "9 + ruse_aigue"

[counters]
breath = { max = "4 + might", refill = "fight" }

[turns]
initiative = "d20 + ruse_aigue"

[rolls]
attack = "d20 + might"

[[results]]
name = "Crunch"
when = "natural = 20"
damage = "2 * weapon + might"
condition = "Dizzy"
rounds = 1

[[results]]
name = "Slip"
when = "natural = 1"
backlash = 2

[[results]]
name = "Hit"
when = "attack >= target.ac"
damage = "weapon + might"

[[weapon]]
name = "Tankard"
damage = "d4"

[[ability]]
name = "Stool"
damage = "d8"
spends = "4 breath"

[[condition]]
name = "Dizzy"
attack = -2
"""

FOILS = """\
name = "Foils"
figures.hp = 3
health = { down = "out", refill = "fight" }
turns.order = "declared"
rolls.attack = "d6"
results = [{ name = "Parried", on = "1-4" }, { name = "Point", on = "5-6", damage = 1 }]
"""


def toml(text):
    return "game.toml", text.encode()


@prepared
async def tavern(table):
    """Ana's Nell (might 3, 25 HP, AC 10) has the first turn, against a Lout (20 HP, AC 13)."""
    await table.gm("/game import", file=toml(TAVERN))
    await table.gm("/init start")
    await table.ana("/sheet create name:Nell stats:might 3")
    await table.gm("/sheet create name:Lout stats:ruse 4 npc:true")
    await table.ana("/init join")
    await table.gm("/init add sheet:Lout")
    table.dice(d20=[19, 2])
    await table.gm("/init begin")
