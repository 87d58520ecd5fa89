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


JOUST = """name = "Joust"

[stats]
"vigueur" = { default = 2, min = 0, max = 9 }
"agilité" = 1

[figures]
hp = "10 + 5 * vigueur"
ac = "8 + agilité"

[counters]
"élan" = 10

[turns]
initiative = "d20 [the herald's call] + agilité"

[rolls]
attack = "d20 [the charge] + vigueur"

[[results]]
name = "2 Falls"
when = "attack >= target.ac"
damage = "weapon + vigueur"
condition = "Out of breath"

[[results]]
name = "Lance astray"
backlash = "d2"

[[weapon]]
name = "Ana's Lance"
damage = "d4 [ash wood]"
ammo = 3

[[ability]]
name = "2 Spurs"
damage = "d6 - agilité"
spends = "4 élan"
cooldown = 1
"""


async def add_game(gm, text=JOUST):
    """Import a file, and agree if it asks."""
    return await agreed(gm, await gm("/game import", file=toml(text)))


async def set_rule(gm, rule, value, **others):
    return await agreed(gm, await gm("/game set", rule=rule, value=value, **others))


async def agreed(gm, answer):
    return await gm.click("Change the game", on=answer) if "Change the game" in answer.buttons else answer


@prepared
async def joust(table):
    """Ana's Bayard (vigueur 4: 30 HP) goes first, against a Squire (20 HP, AC 9)."""
    await add_game(table.gm)
    await table.gm("/init start system:Joust")
    await table.ana("/sheet create name:Bayard stats:vigueur 4, agilité 2")
    await table.gm("/sheet create name:Squire npc:true")
    await table.ana("/init join")
    await table.gm("/init add sheet:Squire")
    table.dice(d20=[20, 1])
    await table.gm("/init begin")


async def strike(table, player, weapon="Ana's Lance"):
    """Bayard hits the Squire, for 5 with the game's lance."""
    table.dice(d20=19, d4=1)
    return await player("/attack target:Squire", weapon=weapon)


async def hp(player):
    return {unit["name"]: (unit["hp"], unit["max_hp"]) for unit in (await player.state())["units"]}
