"""A channel's webhooks and the application's emoji, with the caps and the checks that simcord lacks."""

import re
import secrets

from aiohttp import web

from tests.loopback.faults import answer, error
from tests.loopback.world import APP, BOT, Channel, Json, World, snowflake

PER_CHANNEL, EMOJI, EMOJI_BYTES = 15, 2000, 256 << 10


def add(world: World, channel: Channel, owner: Json = BOT) -> Json:
    hook = {"id": str(snowflake()), "type": 1, "name": "hook", "avatar": None, "user": owner}
    hook |= {"channel_id": str(channel.id), "guild_id": str(channel.guild), "token": secrets.token_urlsafe(51)}
    return world.webhooks.setdefault(int(hook["id"]), hook | {"application_id": str(APP) if owner is BOT else None})


def of_channel(world: World, channel: Channel, method: str) -> web.Response:
    if channel.parent:
        return error(400, 50024)
    if not channel.permissions.manage_webhooks:
        return error(403, 50013)
    there = [hook for hook in world.webhooks.values() if hook["channel_id"] == str(channel.id)]
    if method == "GET":
        return answer(there)
    return answer(add(world, channel)) if len(there) < PER_CHANNEL else error(400, 30007)


def by_id(world: World, number: int) -> web.Response:
    """An application needs no permission to fetch its own."""
    if (hook := world.webhooks.get(number)) is None:
        return error(404, 10015)
    allowed = hook["user"] is BOT or world.channels[int(hook["channel_id"])].permissions.manage_webhooks
    return answer(hook) if allowed else error(403, 50013)


def destination(world: World, hook: Json, thread: str | None) -> Channel | None:
    channel = world.channels.get(int(thread or hook["channel_id"]))
    home = channel and (channel.parent if thread else channel)
    return channel if home and str(home.id) == hook["channel_id"] else None


def refused_name(name: str) -> bool:
    return not 0 < len(name) <= 80 or re.search("clyde|discord|```", name, re.IGNORECASE) is not None


def refused_link(link: str) -> bool:
    return len(link) > 2048 or not re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?(/\S*)?", link)


def emoji(world: World, method: str, path: list[str], body: Json) -> web.Response:
    if path:
        if int(path[0]) not in world.emoji:
            return error(404, 10014)
        return answer((world.emoji.pop if method == "DELETE" else world.emoji.get)(int(path[0])))
    if method == "GET":
        return answer({"items": list(world.emoji.values())})
    if len(world.emoji) >= EMOJI:
        return error(400, 30008)
    taken = any(each["name"] == body["name"] for each in world.emoji.values())
    if taken or not re.fullmatch(r"\w{2,32}", body["name"], re.ASCII) or len(body["image"]) * 3 / 4 > EMOJI_BYTES:
        return error(400, 50035)
    made = snowflake()
    return answer(world.emoji.setdefault(made, {"id": str(made), "roles": [], "user": BOT} | body))
