"""`roundkeeper playground`: the simulated server in a browser."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from simcord.preview import Preview

from bot.demo import fights, portraits
from bot.demo.stage import ANA, BOB, GM, Stage, simulated_server, translator
from rules.dice import Dice


@asynccontextmanager
async def playground(language: str, port: int | None = None, dice: Dice | None = None) -> AsyncIterator[Preview]:
    """A table with the sheets of all three sample fights, and the first of them ready to join."""
    t = translator(language)
    async with simulated_server(language, dice) as server:
        # The sheets are made in a channel of their own, so that the table starts tidy.
        category = server.guild.create_category("campaign")
        backstage = Stage(server, t, server.channel("sheets", category=category), None)
        table = Stage(server, t, server.channel("table", category=category), None)
        await server.type(
            server.member(GM, discord.Permissions(manage_channels=True)),
            backstage.channel,
            "/campaign create name:Playground",
        )
        await server.type(server.member(GM), backstage.channel, "/campaign link", channel=category)
        for muster in (fights.muster_suits, fights.muster_people, fights.muster_ships):
            await muster(backstage)
        for name in portraits.NAMES:
            line = f"/sheet portrait sheet:{name}"
            await server.type(server.member(GM), backstage.channel, line, image=portraits.portrait(name))
        await fights.set_the_scene(table)
        await table.type(GM, "/init start system:cybersuit")
        await table.type(GM, "/init add sheet:Drone count:2")
        viewers = [server.member(name) for name in (GM, ANA, BOB)]
        locale = "en-US" if language == "en" else language
        async with server.env.preview(
            table.channel, viewers=viewers, layout="channel", locale=locale, port=port, assets=portraits.avatars()
        ) as preview:
            yield preview


async def _serve(language: str, port: int | None, browser: bool) -> None:
    t = translator(language)
    async with playground(language, port) as preview:
        print(t("The playground is open at {url}", url=preview.url))
        print(t("Choose who you are at the top of the page: click Join as Ana and Bob, then Begin as the GM."))
        print(t("For the other fights: `/init end`, `/init start system:ronde`, then `/init add` Vargas or Hydre."))
        print(t("Ctrl+C closes it, and nothing is kept."), flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()


def main(language: str, port: int | None, browser: bool) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(language, port, browser))
