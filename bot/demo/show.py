"""`roundkeeper demo`."""

import asyncio

from rich.console import Console

from bot.demo import fights
from bot.demo.stage import Stage, simulated_server, translator
from rules.dice import RandomDice

SEED = 3


async def play(language: str, console: Console) -> None:
    t = translator(language)
    programme = (
        (t("A Cybersuit battle"), "hangar", fights.cybersuit),
        (t("A Ronde firefight, with a late player"), "docks", fights.ronde),
        (t("A cruiser battle"), "orbit", fights.fleet),
    )
    dice = RandomDice(SEED)
    for title, channel, fight in programme:
        console.line()
        console.rule(title)
        async with simulated_server(language, dice) as server:
            await fight(Stage(server, t, server.channel(channel), console))
    console.print(
        "\n" + t("That was the real bot on a simulated server. `roundkeeper playground` lets you play."), markup=False
    )


def main(language: str) -> None:
    asyncio.run(play(language, Console(highlight=False, emoji=False)))
