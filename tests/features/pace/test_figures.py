"""Measures the table in docs/pace.md: one round of three players against four NPCs."""

import pytest

from bot.reference import DOCS

SHEETS = {"cybersuit": "suit name:{} power:1 mobility:1 defense:99", "ronde": "person name:{} weight:70 hp:9999"}
INITIATIVE = [15, 14, 5, 20, 19, 10, 9]  # three players, then four NPCs: N N P P N N P
BY_HAND, ONE_CLICK, AHEAD = "Each unit by hand", "One post, one click", "Orders posted ahead"


async def seat(table, game):
    await table.gm(f"/init start system:{game}")
    players = {"A": table.ana, "B": table.bob, "C": table.cid}
    for name, player in players.items():
        await player(f"/sheet {SHEETS[game].format(name)}")
        await player("/init join")
    await table.gm(f"/sheet {SHEETS[game].format('Foe')} npc:true")
    await table.gm("/init add sheet:Foe count:4")
    table.dice(d20=INITIATIVE)
    return players


@pytest.mark.parametrize("style", [BY_HAND, ONE_CLICK, AHEAD])
@pytest.mark.parametrize("game", SHEETS)
async def test_the_documented_cost_of_a_round(table, game, style):
    players, typed, waits = await seat(table, game), [], []

    async def type_(who, line):
        typed.append(who is table.gm)
        await who(line)

    if style != BY_HAND:
        await table.gm("/campaign set setting:turns value:block")
    if style == AHEAD:
        for player in players.values():
            await type_(player, "/orders set target:Foe 1")
    await table.gm("/init begin")
    while (state := await table.state())["round"] == 1:
        due = [name for name in state["waiting"] if name in players]
        awaited = set(due) or {"gm"}
        if not (waits and awaited <= waits[-1]):
            waits.append(awaited)
        if style != BY_HAND:
            await (type_(players[due[0]], "/attack target:Foe 1 end:true") if due else type_(table.gm, "/gm run"))
        elif not state["waiting"]:
            await type_(table.gm, "/round next")
        else:
            unit = (due or state["waiting"])[0]
            who = players.get(unit, table.gm)
            await type_(who, f"/attack target:{'Foe 1' if due else 'A'} unit:{unit}")
            if game == "cybersuit":
                await type_(who, "/turn end")
    on_gm = waits.count({"gm"})
    figures = (typed.count(False), typed.count(True), len(waits) - on_gm, on_gm)
    row = f"| {game.capitalize()} | {style} | {' | '.join(map(str, figures))} |"
    assert row in (DOCS / "pace.md").read_text(encoding="utf-8").splitlines()
