"""Seeded random commands, legal or not, from a GM and two players."""

SUITS = [
    "/action manoeuvre kind:{manoeuvre} target:{unit}",
    "/action hack target:{unit}",
    "/action throw target:{unit}, {other}",
    "/action eject",
    "/turn end",
    "/turn end",
    "/damage target:{unit} amount:30 dodge:12 type:energy",
]
SHIPS = [
    "/deploy-fighters",
    "/action recall",
    "/attack target:{unit} using:fighters part:fighters",
    "/attack target:{unit} using:bombers part:{part}",
    "/attack target:{unit} part:{part}",
]
ANYONE = [
    "/attack target:{unit}",
    "/attack target:{unit}",
    "/attack target:{unit} bonus:2 say:Now!",
    "/attack target:{unit} intent:disarm",
    "/action move to:the bridge",
    "/action pickup",
    "/action pass",
    "/damage target:{unit} amount:3d20",
    "/heal target:{unit} amount:7",
    "/repair target:{unit}",
    "/shield unit:{unit} change:-1",
    "/orders set target:{unit}",
    "/orders set when:late aim:weakest",
    "/sheet edit sheet:{unit} field:shield value:2",
]
GM_ONLY = [
    "/gm run",
    "/gm run",
    "/round next force:true",
    "/gm approve request:{unit}",
    "/gm refuse request:{unit}",
    "/damage target:{unit} amount:180",
    "/heal target:{unit} amount:9 temporary:true",
    "/condition add unit:{unit} name:Dazed rounds:1 ac:-1",
]


def next_command(random, table, game, names, extra=()):
    player = random.choice([table.gm, table.gm, table.ana, table.bob])
    lines = ANYONE + {"cybersuit": SUITS, "fleet": SHIPS * 2}.get(game, [])
    line = random.choice([*lines, *GM_ONLY * 2, *extra] if player is table.gm else lines)
    return player, line.format(
        unit=random.choice(names),
        other=random.choice(names),
        manoeuvre=random.choice(["trip", "disarm", "grapple", "sunder", "escape"]),
        part=random.choice(["hull", "cannons", "fighters"]),
    )
