"""Kills the bot at random moments under load, then audits it: `python -m bench.soak [KILLS]`."""

import asyncio
import itertools
import json
import random
import re
import sys
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.tables import open_table
from tests.loopback import Interaction, Loopback, loopback, until
from tests.loopback.stored import stored

KILLS, TABLES = 200, 8
POSTS = 5  # one move in so many is a post in character, which goes through a webhook
MOST_HP = 10_000
STEP = "select record from steps where interaction_id = ?"


@dataclass
class Outcome:
    sent: int = 0
    answered: int = 0
    stored: int = 0
    recovered: int = 0  # stored, but the kill came before the answer
    written: int = 0  # ordinary messages
    reposted: int = 0
    faults: list[str] = field(default_factory=list)


async def soak(folder: Path, kills: int) -> Outcome:
    async with loopback(folder) as discord:
        discord.world.reading = True
        bot = await discord.start(config="[discord]\nread_messages = true\n")
        channels = [await open_table(discord, defense=MOST_HP) for _ in range(TABLES)]
        chat = await _open_chat(discord)
        writing = asyncio.create_task(_write_on(discord, chat, written := list[str]()))
        sent: dict[int, Interaction] = {}
        numbers = itertools.count()

        async def play(channel: int) -> None:
            while True:
                number = next(numbers)
                line = f"/damage target:Drone {number % 10 + 1} amount:d100 reason:move{number}"
                if number % POSTS == 0:
                    line = f"/say as:Drone 1 text:move{number} takes [[d100]]"
                sent[number] = await discord.send("gm", channel, line)
                await sent[number].answer()

        for _ in range(kills):
            players = [asyncio.create_task(play(channel)) for channel in channels]
            await asyncio.sleep(random.uniform(0.02, 1.2))
            await bot.kill()
            for player in players:
                player.cancel()
            await bot.start()
        writing.cancel()
        await discord.deny(chat)
        last = await discord.write("gm", chat, "")
        await until(lambda: str(last.id) in stored(folder, "select value from notes"), 120)
        await until(lambda: not stored(folder, "select id from outbox"), 120)
        outcome = await _audit(discord, channels, sent)
        _audit_chat(discord, chat, written, outcome)
        if "Traceback" in bot.log:
            outcome.faults.append("the bot logged an exception")
        return outcome


async def _open_chat(discord: Loopback) -> int:
    channel = await discord.new_channel(await discord.new_guild())
    for line in ("/campaign create name:Saga", "/campaign set setting:chat value:character here:true"):
        await discord.slash("gm", channel, line)
    return channel


async def _write_on(discord: Loopback, channel: int, written: list[str]) -> None:
    """Write ordinary messages, whether the bot is up or not, with rate limits and permissions that come and go."""
    while True:
        await asyncio.sleep(random.uniform(0.05, 0.3))
        if random.random() < 0.1:
            await discord.deny(channel, *random.choice([(), (), (), ("manage_messages",), ("manage_webhooks",)]))
        if random.random() < 0.1:
            discord.fail("DELETE", f"channels/{channel}/", 429)
        written.append(f"chat{len(written)}.")
        await discord.write("gm", channel, written[-1])


def _audit_chat(discord: Loopback, channel: int, written: list[str], outcome: Outcome) -> None:
    shown = Counter(message.text for message in discord.public(channel))
    kept = Counter(json.loads(value) for value in stored(discord.folder, "select value from texts where kind = 'post'"))
    outcome.written, outcome.reposted = len(written), sum(bool(each.webhook) for each in discord.public(channel))
    outcome.faults += [
        f"{text} is in the channel {shown[text]} times, and in the story {kept[text]} times"
        for text in written
        if (shown[text], kept[text]) != (1, 1)
    ]


async def _audit(discord: Loopback, channels: list[int], sent: dict[int, Interaction]) -> Outcome:
    outcome, dealt = Outcome(sent=len(sent)), Counter[int]()
    told: dict[int, list[int]] = defaultdict(list)
    for channel in channels:
        heard = []
        for message in discord.public(channel):
            if (move := re.search(r"move(\d+)", message.text)) and (hit := re.search(r"takes \D*(\d+)", message.text)):
                told[int(move[1])].append(int(hit[1]))
                heard.append(int(move[1]))
        if list(dict.fromkeys(heard)) != sorted(set(heard)):
            outcome.faults.append(f"channel {channel} was told out of order")
    for number, command in sent.items():
        rolled = [
            json.loads(zlib.decompress(record))[1]["faces"][0][1] for record in stored(discord.folder, STEP, command.id)
        ]
        answered = any(reply.viewer is None for reply in command.replies)
        answered = answered or (number % POSTS == 0 and command.answered.is_set())
        outcome.answered += answered
        outcome.stored += len(rolled)
        outcome.recovered += bool(rolled) and not answered
        dealt[command.channel] += sum(rolled) if number % POSTS else 0
        if told[number] != rolled or len(rolled) > 1:
            outcome.faults.append(f"move {number} was stored as {rolled} and told as {told[number]}")
    for channel in channels:
        status = (await discord.slash("gm", channel, "/status")).text
        if sum(int(most) - int(hp) for hp, most in re.findall(r"(\d+)/(\d+) HP", status)) != dealt[channel]:
            outcome.faults.append(f"the HP in channel {channel} do not match its log")
        if sum("Cybersuit · " in message.text for message in discord.public(channel)) != 1:
            outcome.faults.append(f"channel {channel} does not have exactly one tracker")
    if stored(discord.folder, "pragma integrity_check") != ["ok"]:
        outcome.faults.append("the database is damaged")
    return outcome


def main(kills: int) -> int:
    with TemporaryDirectory() as folder:
        outcome = asyncio.run(soak(Path(folder), kills))
    print(f"{kills} kills: {outcome.sent} commands sent, {outcome.stored} stored, {outcome.answered} answered")
    print(f"{outcome.recovered} told only after the restart")
    print(f"{outcome.written} ordinary messages written, {outcome.reposted} of them posted again")
    print(*outcome.faults, f"{len(outcome.faults)} faults", sep="\n")
    return bool(outcome.faults)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else KILLS))
