"""What a test does to the loopback Discord: people's commands, admins' changes, and faults."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web
from discord import Permissions

from tests.loopback.faults import Fault, How
from tests.loopback.gateway import Gateway
from tests.loopback.process import Bot
from tests.loopback.rest import Rest
from tests.loopback.typed import command_data
from tests.loopback.world import APP, JOINED, Channel, Interaction, Json, Message, World, snowflake

COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MEMBER = Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
T = TypeVar("T")


async def until(check: Callable[[], T | None], seconds: float = 20) -> T:
    """The first true result of `check`."""
    async with asyncio.timeout(seconds):
        while not (found := check()):
            await asyncio.sleep(0.01)
    return found


class Loopback:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.host = ""
        self.guild = snowflake()
        self.world = World(guilds=[self.guild])
        self.gateway, self.rest = Gateway(self.world), Rest(self.world)
        self.users: dict[str, int] = defaultdict(snowflake)
        self.bots: list[Bot] = []
        self.rest.on_change = self._tell

    def prepare(
        self,
        *,
        config: str = "",
        database: str = "",
        environment: Mapping[str, str] | None = None,
        module: str = "bot",
        cli: bool = False,
        scripted: bool = False,
    ) -> Bot:
        """A process not yet started. By default it has `bot.db` in the folder, and no limit on commands."""
        path = self.folder / f"bot{len(self.bots)}.toml"
        url = database or f"sqlite+aiosqlite:///{self.folder / 'bot.db'}"
        path.write_text(f'[database]\nurl = "{url}"\n{config}')
        usual = {"ROUNDKEEPER_DISCORD__TOKEN": "loopback", "ROUNDKEEPER_LIMITS__COMMANDS_PER_10S": "0"}
        self.bots.append(Bot(self.host, path, "bot.cli" if cli else module, usual | {**(environment or {})}))
        if scripted:
            self.bots[-1].dice()
        return self.bots[-1]

    async def start(self, **options: Any) -> Bot:
        bot = self.prepare(**options)
        await bot.start()
        return bot

    def fail(self, method: str, path: str, how: How, **options: Any) -> Fault:
        """See `Fault`."""
        self.rest.faults.append(Fault(method, path, how, **options))
        return self.rest.faults[-1]

    async def new_guild(self, shard: int = 0, shards: int = 1) -> int:
        guild = snowflake()
        guild += (shard - (guild >> 22)) % shards << 22
        await self.invite(guild)
        return guild

    async def invite(self, guild: int) -> None:
        self.world.guilds.append(guild)
        await self.gateway.dispatch(guild, "GUILD_CREATE", self.world.guild_payload(guild))

    async def kick(self, guild: int) -> None:
        self.world.guilds.remove(guild)
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})

    async def new_channel(self, guild: int | None = None) -> int:
        return await self._announce(Channel(guild or self.guild), "CREATE")

    async def new_thread(self, channel: int) -> int:
        parent = self.world.channels[channel]
        return await self._announce(Channel(parent.guild, parent), "CREATE")

    async def deny(self, channel: int, *permissions: str) -> None:
        """The bot now lacks exactly these there."""
        self.world.channels[channel].denied = Permissions(**dict.fromkeys(permissions, True)).value
        await self._announce(self.world.channels[channel], "UPDATE")

    async def set_thread(self, thread: int, *, archived: bool = False, locked: bool = False) -> None:
        self.world.channels[thread].archived, self.world.channels[thread].locked = archived, locked
        await self._announce(self.world.channels[thread], "UPDATE")

    async def move_webhook(self, hook: Json, channel: int) -> None:
        was, hook["channel_id"] = hook["channel_id"], str(channel)
        for changed in (was, hook["channel_id"]):
            event = {"guild_id": hook["guild_id"], "channel_id": changed}
            await self.gateway.dispatch(int(hook["guild_id"]), "WEBHOOKS_UPDATE", event)

    async def delete_channel(self, channel: int) -> None:
        await self._announce(self.world.channels.pop(channel), "DELETE")

    async def _announce(self, channel: Channel, change: str) -> int:
        if change == "CREATE":
            self.world.channels[channel.id] = channel
        kind = "THREAD" if channel.parent else "CHANNEL"
        await self.gateway.dispatch(channel.guild, f"{kind}_{change}", channel.on_the_gateway())
        return channel.id

    async def _tell(self, change: str, message: Message) -> None:
        if channel := self.world.channels.get(message.channel):
            await self.gateway.dispatch(
                channel.guild, f"MESSAGE_{change}", message.payload() | {"guild_id": str(channel.guild)}
            )

    async def write(
        self, user: str, channel: int, text: str, files: Mapping[str, bytes] | None = None, **fields: Any
    ) -> Message:
        """An ordinary message. `fields` are those of its payload, such as what it replies to."""
        links = {name: f"http://{self.host}/attachments/{self.upload(data)}" for name, data in (files or {}).items()}
        attached = [
            {"id": str(snowflake()), "filename": name, "size": 1, "url": url, "proxy_url": url}
            for name, url in links.items()
        ]
        author = {"id": str(self.users[user]), "username": user, "discriminator": "0", "avatar": None}
        writer = {"author": author, "member": {"roles": [], "flags": 0, "joined_at": JOINED}, "attachments": attached}
        message = Message(channel, None, {"content": text}, [], writer=writer | fields)
        self.world.messages[message.id] = message
        await self._tell("CREATE", message)
        return message

    async def rewrite(self, message: Message, text: str) -> None:
        assert message.writer
        message.body["content"], message.writer["edited_timestamp"] = text, JOINED
        await self._tell("UPDATE", message)

    async def erase(self, message: Message) -> None:
        await self._tell("DELETE", self.world.messages.pop(message.id))

    async def send(self, user: str, channel: int, line: str, **options: Any) -> Interaction:
        """A command as typed, without waiting for its answer."""
        data = command_data(self.world.commands, line)
        for number, content in self.world.uploads.items():
            link = f"http://{self.host}/attachments/{number}"
            file = {
                "id": str(number),
                "filename": "upload",
                "size": len(content or b"?"),
                "url": link,
                "proxy_url": link,
            }
            data["resolved"].setdefault("attachments", {})[str(number)] = file
        return await self._interact(Interaction(user, channel), COMMAND, data, **options)

    async def slash(self, user: str, channel: int, line: str, **options: Any) -> Interaction:
        return await (await self.send(user, channel, line, **options)).answer()

    async def suggest(self, user: str, channel: int, line: str) -> list[str]:
        """Autocomplete for the last option of the line."""
        data = command_data(self.world.commands, line, completing=True)
        return (await (await self._interact(Interaction(user, channel), AUTOCOMPLETE, data)).answer()).choices

    async def click(self, user: str, message: Message, label: str) -> Interaction:
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return await (await self._interact(Interaction(user, message.channel, message), CLICK, data)).answer()

    async def menu(self, user: str, message: Message, name: str) -> Interaction:
        command = next(command for command in self.world.commands if command["name"] == name)
        data = {key: command[key] for key in ("id", "name", "type")} | {"target_id": str(message.id)}
        data["resolved"] = {"messages": {str(message.id): message.payload()}}
        return await (await self._interact(Interaction(user, message.channel), COMMAND, data)).answer()

    async def submit(self, opened: Interaction, **texts: str) -> Interaction:
        """A form of text entries alone."""
        assert opened.dialog
        entries = ({"type": 4, "custom_id": name, "value": text} for name, text in texts.items())
        data = {"custom_id": opened.dialog["custom_id"], "components": [{"type": 18, "component": e} for e in entries]}
        return await (await self._interact(Interaction(opened.user, opened.channel), SUBMIT, data)).answer()

    def upload(self, content: bytes | None) -> int:
        """For an attachment option to name. With None, its download never ends."""
        self.world.uploads[made := snowflake()] = content
        return made

    async def download(self, request: web.Request) -> web.Response:
        content = self.world.uploads[int(request.match_info["id"])]
        return await asyncio.Future() if content is None else web.Response(body=content)

    async def deliver(self, interaction: Interaction) -> None:
        """Called again, it delivers the same interaction twice."""
        await self.gateway.dispatch(int(interaction.payload["guild_id"]), "INTERACTION_CREATE", interaction.payload)

    async def _interact(
        self, interaction: Interaction, kind: int, data: Json, locale: str = "en-US", roles: Sequence[int] = ()
    ) -> Interaction:
        channel, name = self.world.channels[interaction.channel], interaction.user
        user = {"id": str(self.users[name]), "username": name, "discriminator": "0", "avatar": None}
        member = {"user": user, "roles": list(map(str, roles)), "flags": 0, "joined_at": JOINED}
        interaction.payload = {
            "id": str(interaction.id),
            "token": str(interaction.id),
            "application_id": str(APP),
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": str(channel.guild),
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "member": member | {"permissions": str(MEMBER.value)},
            "locale": locale,
            "guild_locale": "en-US",
            "context": 0,
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": 10 << 20,
        }
        if interaction.source:
            interaction.payload["message"] = interaction.source.payload()
        self.world.interactions[interaction.id] = interaction
        await self.deliver(interaction)
        return interaction

    def public(self, channel: int) -> list[Message]:
        return [m for m in self.world.messages.values() if m.channel == channel and m.viewer is None]

    def said(self, channel: int, text: str) -> int:
        """How many public messages hold the text."""
        return sum(message.says(text) for message in self.public(channel))

    def pinned(self, channel: int) -> Message | None:
        return next((message for message in self.public(channel) if message.pinned), None)


@asynccontextmanager
async def loopback(folder: Path) -> AsyncIterator[Loopback]:
    """Kills the processes that are left when it ends."""
    discord = Loopback(folder)
    app = web.Application(client_max_size=25 << 20)
    app.router.add_get("/gateway", discord.gateway.serve)
    app.router.add_get("/attachments/{id}", discord.download)
    app.router.add_route("*", "/api/v10/{path:.*}", discord.rest.serve)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.host = f"127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield discord
    finally:
        for bot in discord.bots:
            if hasattr(bot, "process"):
                await bot.kill()
        await runner.cleanup()
