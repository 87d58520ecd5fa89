"""Three sample fights. The scripts choose the moves; the bot and its dice decide the rest."""

from collections.abc import Awaitable, Callable

from bot.demo.stage import ANA, BOB, GM, Stage

MOST_MOVES = 200


async def muster_suits(stage: Stage) -> None:
    await stage.type(ANA, "/sheet suit name:Aegis power:8 mobility:4 defense:6")
    await stage.type(BOB, "/sheet suit name:Kestrel power:6 mobility:7 defense:4 level:2")
    await stage.type(GM, "/sheet suit name:Drone power:3 mobility:3 defense:2 npc:true")


async def muster_people(stage: Stage) -> None:
    t = stage.t
    plasma, rifle, vest = t("Plasma gun"), t("Rifle"), t("Vest")
    await stage.type(ANA, "/sheet person name:Léa weight:60")
    await stage.type(ANA, f"/sheet weapon sheet:Léa name:{plasma} damage:4d10+40 type:energy")
    await stage.type(BOB, "/sheet person name:Marc weight:95 shield:20")
    await stage.type(BOB, f"/sheet weapon sheet:Marc name:{rifle} damage:60 type:ballistic")
    await stage.type(GM, "/sheet person name:Vargas weight:80 npc:true")
    await stage.type(GM, f"/sheet weapon sheet:Vargas name:{rifle} damage:50 type:ballistic")
    await stage.type(GM, f"/sheet armour sheet:Vargas name:{vest} quality:average covers:ballistic")


async def muster_ships(stage: Stage) -> None:
    await stage.type(ANA, "/sheet ship name:Aube cannons:8 fighters:400 bombers:20")
    await stage.type(GM, "/sheet ship name:Hydre hull:300 fighters:200 npc:true")


async def _to_the_end(stage: Stage, players: dict[str, str], moves: Callable[[str, str], list[str]]) -> None:
    """Each player makes `moves(unit, enemy)`; the GM clicks whatever waits, and ends it when one side is left."""
    for _ in range(MOST_MOVES):
        state = await stage.state()
        standing = [unit for unit in state["units"] if unit["status"] == "active"]
        enemies = [unit["name"] for unit in standing if unit["side"] == "enemy"]
        due = [name for name in state["waiting"] if name in players]
        if state["pending"]:
            await stage.type(GM, f"/gm approve request:{state['pending'][0]['unit']}")
        elif len({unit["side"] for unit in standing}) < 2:
            break
        elif due:
            for line in moves(due[0], enemies[0]):
                await stage.type(players[due[0]], line)
        else:
            await stage.click(GM, "run" if state["waiting"] else "next")
    await stage.type(GM, "/status")
    await stage.type(GM, "/init end")


async def _open(
    stage: Stage, system: str, muster: Callable[[Stage], Awaitable[None]], players: list[str], enemies: str
) -> None:
    await stage.type(GM, f"/init start system:{system}")
    await muster(stage)
    for player in players:
        await stage.click(player, "join")
    await stage.type(GM, f"/init add {enemies}")


async def set_the_scene(stage: Stage) -> None:
    t = stage.t
    await stage.type(GM, "/narrate text:" + t("The hangar lights die. Two red eyes open among the gantries."))
    await stage.type(BOB, "/say text:" + t("*Kestrel flexes a cold servo.* So much for a quiet shift."))


async def cybersuit(stage: Stage) -> None:
    await _open(stage, "cybersuit", muster_suits, [ANA, BOB], "sheet:Drone count:2")
    await stage.type(GM, "/forecast")
    await stage.type(ANA, "/odds target:Drone 1")
    await stage.type(GM, "/odds target:Aegis unit:Drone 1")
    await set_the_scene(stage)
    await stage.click(GM, "begin")
    opening = [" say:" + stage.t("Light them up.")]

    def moves(unit: str, enemy: str) -> list[str]:
        return [f"/attack target:{enemy} end:true{opening.pop() if opening else ''}"]

    await _to_the_end(stage, {"Aegis": ANA, "Kestrel": BOB}, moves)


async def ronde(stage: Stage) -> None:
    await _open(stage, "ronde", muster_people, [ANA, BOB], "sheet:Vargas")
    await stage.type(GM, "/campaign set setting:deadline value:36h")
    await stage.click(GM, "begin")
    await stage.type(BOB, "/orders set aim:weakest when:late")
    await stage.type(ANA, "/attack target:Vargas say:" + stage.t("*Léa dives behind the crates and fires.*"))
    await stage.wait(24)
    await stage.wait(12)
    await stage.click(GM, "run")
    await stage.type(BOB, "/catchup")
    await _to_the_end(stage, {"Léa": ANA, "Marc": BOB}, lambda _, enemy: [f"/attack target:{enemy}"])


async def fleet(stage: Stage) -> None:
    await _open(stage, "ronde", muster_ships, [ANA], "sheet:Hydre")
    await stage.click(GM, "begin")
    await stage.type(ANA, "/deploy-fighters say:" + stage.t("All wings, launch!"))
    await stage.click(GM, "run")
    await stage.type(ANA, "/attack target:Hydre using:fighters part:fighters")

    def moves(_: str, enemy: str) -> list[str]:
        return [f"/attack target:{enemy} using:bombers", f"/attack target:{enemy}"]

    await _to_the_end(stage, {"Aube": ANA}, moves)
