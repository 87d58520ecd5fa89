"""The HTTP API, with the permissions, limits and error codes that the bot must live with."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from aiohttp import web

import tests.loopback.webhooks as webhooks
from tests.components import ROW, nested, texts
from tests.loopback.faults import Fault, answer, error
from tests.loopback.limits import Limits
from tests.loopback.world import APP, BOT, Channel, Interaction, Json, Message, World, snowflake

EPHEMERAL = 64
GATEWAY_ONLY = ("channels", "threads", "members", "member_count")
MESSAGE, DEFER, DEFER_UPDATE, UPDATE, CHOICES, DIALOG = 4, 5, 6, 7, 8, 9


class Rest:
    def __init__(self, world: World) -> None:
        self._world = world
        self._nonces: dict[str, Message] = {}
        self.faults: list[Fault] = []
        self.calls: Counter[str] = Counter()  # by the first word of the path
        self.requests: list[tuple[str, str, int]] = []  # method, path, status
        self.deadline: float | None = None  # Discord's is 3 s; none by default, so that a busy machine fails no test
        self.on_change: Callable[[str, Message], Awaitable[None]] | None = None  # for the gateway to tell of it
        self._changes: list[tuple[str, Message]] = []
        self.delay = 0.0  # seconds that each request takes
        self.limits: Limits | None = None
        self.shards = 1  # the number that Discord recommends

    async def serve(self, request: web.Request) -> web.Response:
        method, path = request.method, request.match_info["path"]
        body, files = await _read(request)
        self.calls[path.partition("/")[0]] += 1

        def route() -> web.Response:
            return error(400, 50035) if _too_big(body) else self._route(request, path.split("/"), body, files)

        if self.delay:
            await asyncio.sleep(self.delay)
        fault = next((fault for fault in self.faults if fault.catches(method, path, files)), None)
        response = (
            await fault.strike(request, route)
            if fault
            else self.limits.serve(method, path, route)
            if self.limits
            else route()
        )
        self.requests.append((method, path, response.status))
        while self._changes and self.on_change:
            await self.on_change(*self._changes.pop(0))
        return response

    def _route(self, request: web.Request, path: list[str], body: Any, files: list[bytes]) -> web.Response:
        world, method = self._world, request.method
        match path:
            case ["interactions", token, _, "callback"]:
                return self._callback(world.interactions[int(token)], body["type"], body.get("data") or {}, files)
            case ["webhooks", hook, *rest] if method == "DELETE" and len(rest) < 2:
                return web.Response(status=204) if world.webhooks.pop(int(hook), None) else error(404, 10015)
            case ["guilds", guild, "threads", "active"]:
                return answer({"threads": world.guild_payload(int(guild))["threads"], "members": []})
            case ["webhooks", hook]:
                return webhooks.by_id(world, int(hook))
            case ["webhooks", hook, token, *rest] if int(hook) != APP:
                found = world.webhooks.get(int(hook))
                return self._voice(request, found if found and found["token"] == token else None, rest, body, files)
            case ["applications", _, "emojis", *rest]:
                return webhooks.emoji(world, method, rest, body)
            case ["channels", channel, "messages"] if method == "GET":
                return self._history(world.channels[int(channel)], request.query)
            case ["webhooks", _, token, *rest]:
                return self._webhook(world.interactions[int(token)], method, rest, body, files)
            case ["channels", channel, *rest]:
                return self._channel(world.channels.get(int(channel)), method, rest, body, files)
            case ["users", "@me"]:
                return answer(BOT)
            case ["users", "@me", "guilds"]:
                guilds = [world.guild_payload(guild) for guild in world.guilds]
                return answer([guild | {"permissions": guild["roles"][0]["permissions"]} for guild in guilds])
            case ["guilds", guild]:
                return answer({k: v for k, v in world.guild_payload(int(guild)).items() if k not in GATEWAY_ONLY})
            case ["guilds", guild, "members", user] if int(user) == APP:
                return answer(world.guild_payload(int(guild))["members"][0])
            case ["oauth2", "applications", "@me"]:
                flags = {
                    "bot_public": False,
                    "bot_require_code_grant": False,
                    "flags": world.reading << 19,
                    "verify_key": "",
                }
                return answer({"id": str(APP), "name": "bot", "description": "", "icon": None, "owner": BOT} | flags)
            case ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                url = f"ws://{request.host}/gateway"
                return answer({"url": url, "shards": self.shards, "session_start_limit": limit})
            case ["applications", _, "commands"]:
                if method == "PUT":
                    filled = {"application_id": str(APP), "description": ""}
                    world.commands = [filled | {"id": str(snowflake())} | each for each in body]
                return answer(world.commands)
        return answer({"code": 0, "message": f"not simulated: {method} {request.path}"}, 404)

    def _channel(
        self, channel: Channel | None, method: str, path: list[str], body: Json, files: list[bytes]
    ) -> web.Response:
        if channel is None:
            return error(404, 10003)
        if channel.guild not in self._world.guilds or not (channel.permissions.view_channel and channel.joined):
            return error(403, 50001)
        if channel.locked and method not in ("GET", "DELETE"):
            return error(403, 160005)
        match method, path:
            case "GET", []:
                return answer(channel.payload())
            case _, ["webhooks"]:
                return webhooks.of_channel(self._world, channel, method)
            case "POST", ["messages"]:
                return self._send(channel, body, files)
            case "PATCH" | "PUT", _ if channel.archived:
                return error(400, 50083)
            case _, ["messages", "pins", message]:
                if not channel.permissions.pin_messages:
                    return error(403, 50013)
                if int(message) not in self._world.messages:
                    return error(404, 10008)
                self._world.messages[int(message)].pinned = method == "PUT"
                return web.Response(status=204)
            case _, ["messages", message]:
                found = self._world.messages.get(int(message))
                if found and (found.webhook or found.writer):
                    needed = {
                        "GET": channel.permissions.read_message_history,
                        "DELETE": channel.permissions.manage_messages,
                    }
                    if not needed.get(method):
                        return error(403, 50013 if method in needed else 50005)
                return self._change(found, method, body, files)
        return error(404, 0)

    def _send(self, channel: Channel, body: Json, files: list[bytes]) -> web.Response:
        may = channel.permissions
        if not (may.send_messages_in_threads if channel.parent else may.send_messages):
            return error(403, 50013)
        if (body.get("embeds") and not may.embed_links) or (files and not may.attach_files):
            return error(403, 50013)
        channel.archived = False
        nonce = str(body.get("nonce") or snowflake())
        if nonce not in self._nonces:
            self._nonces[nonce] = self._store(Message(channel.id, None, body, files))
        return self._change(self._nonces[nonce], "GET", {}, [])

    def _voice(
        self, request: web.Request, hook: Json | None, path: list[str], body: Json, files: list[bytes]
    ) -> web.Response:
        if hook is None:
            return error(404, 10015)
        if (channel := webhooks.destination(self._world, hook, request.query.get("thread_id"))) is None:
            return error(400, 10003)
        if channel.locked and request.method in ("POST", "PATCH"):
            return error(403, 160005)
        if path:
            message = self._world.messages.get(int(path[1]))
            own = message and (message.webhook, message.channel) == (int(hook["id"]), channel.id)
            if channel.archived and request.method == "PATCH":
                return error(400, 50083)
            return self._change(message if own else None, request.method, body, files)
        if webhooks.refused_name(body["username"]) or webhooks.refused_link(body["avatar_url"]):
            return error(400, 50035)
        if not (body.get("content") or body.get("embeds") or files):
            return error(400, 50006)
        channel.archived = False
        return answer(self._store(Message(channel.id, None, body, files, webhook=int(hook["id"]))).payload())

    def _history(self, channel: Channel, query: Mapping[str, str]) -> web.Response:
        """Newest first. Without the privileged intent, only the bot's own messages come with their text."""
        after, before = int(query.get("after", 0)), int(query.get("before", 1 << 63))
        found = [m for m in self._world.messages.values() if m.channel == channel.id and not m.viewer]
        found = [message for message in found if after < message.id < before]
        hidden = {} if self._world.reading else {"content": "", "embeds": []}
        page = found[:100] if "after" in query else found[-100:]
        shown = [m.payload() | (hidden if m.webhook or m.writer else {}) for m in page]
        return answer(shown[::-1] if channel.permissions.read_message_history else [])

    def _store(self, message: Message) -> Message:
        self._world.messages[message.id] = message
        self._changes += [("CREATE", message)] if self._world.reading and not message.viewer else []
        return message

    def _reply(self, interaction: Interaction, body: Json, files: list[bytes]) -> Message:
        viewer = interaction.user if (body.get("flags") or 0) & EPHEMERAL else None
        interaction.replies.append(
            self._store(Message(interaction.channel, viewer, body, files, answers=interaction.payload))
        )
        return interaction.replies[-1]

    def _callback(self, interaction: Interaction, kind: int, data: Json, files: list[bytes]) -> web.Response:
        waited = time.perf_counter() - interaction.sent_at
        if interaction.waited is not None:
            return error(400, 40060)
        if self.deadline is not None and waited > self.deadline:
            return error(404, 10062)
        interaction.waited, interaction.deferred = waited, kind in (DEFER, DEFER_UPDATE)
        interaction.original = self._reply(interaction, data, files) if kind in (MESSAGE, DEFER) else interaction.source
        if kind == UPDATE and interaction.source:
            self._change(interaction.source, "PATCH", data, files)
            interaction.replies.append(interaction.source)
        interaction.choices = [choice["value"] for choice in data.get("choices", ())]
        interaction.dialog = data if kind == DIALOG else None
        if kind != DEFER:
            interaction.answered.set()
        result: Json = {"interaction": {"id": str(interaction.id), "type": 2}, "resource": {"type": kind}}
        if interaction.original and kind in (MESSAGE, DEFER, UPDATE):
            result["interaction"]["response_message_id"] = str(interaction.original.id)
            result["resource"]["message"] = interaction.original.payload()
        return answer(result)

    def _webhook(
        self, interaction: Interaction, method: str, path: list[str], body: Json, files: list[bytes]
    ) -> web.Response:
        if interaction.waited is None:
            return error(404, 10015)
        thinking = not interaction.answered.is_set()
        if method != "GET":
            interaction.answered.set()
        if not path and not thinking:
            return answer(self._reply(interaction, body, files).payload())
        # The first follow-up of a deferred interaction replaces its placeholder.
        message = interaction.original if not path or path[1] == "@original" else self._world.messages.get(int(path[1]))
        return self._change(message, method, body, files)

    def _change(self, message: Message | None, method: str, body: Json, files: list[bytes]) -> web.Response:
        if message is None or message.id not in self._world.messages:
            return error(404, 10008)
        if method == "DELETE":
            del self._world.messages[message.id]
            self._changes += [("DELETE", message)] if self._world.reading and not message.viewer else []
            return web.Response(status=204)
        message.body, message.files = message.body | body, files if files or "attachments" in body else message.files
        return answer(message.payload())


async def _read(request: web.Request) -> tuple[Any, list[bytes]]:
    if not request.content_type.startswith("multipart/"):
        return (await request.json() if request.can_read_body else {}), []
    form: Any = await request.post()
    return json.loads(form["payload_json"]), [part.file.read() for key, part in form.items() if key != "payload_json"]


def _too_big(body: Any) -> bool:
    message = (body.get("data") or body) if isinstance(body, dict) else {}
    parts, laid_out = list(nested(message.get("components"))), (message.get("flags") or 0) & 1 << 15
    rows = [part["components"] for part in parts if part["type"] == ROW]
    actions = [button["custom_id"] for row in rows for button in row]
    return (
        _length(message.get("content")) > 2000
        or any(
            _length(e.get("title")) > 256 or _length(e.get("description")) > 4096 for e in message.get("embeds") or ()
        )
        or any(_length(e.get("footer", {}).get("text")) > 2048 for e in message.get("embeds") or ())
        or max(map(len, [() if laid_out else rows, *rows])) > 5
        or len(parts) > 40
        or _length("".join(texts(message.get("components")))) > 4000
        or len(set(actions)) < len(actions)
        or any(len(action) > 100 for action in actions)
        or len(message.get("choices", ())) > 25
        or len((message.get("allowed_mentions") or {}).get("users", ())) > 100
    )


def _length(text: str | None) -> int:
    return len((text or "").encode("utf-16-le")) // 2
