"""The gateway: sessions by shard, which keep their events so that they can be resumed."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.loopback.world import APP, BOT, Json, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
# The other events come with the guilds intent, or with none.
INTENTS = {"WEBHOOKS_UPDATE": 1 << 5} | dict.fromkeys(("MESSAGE_CREATE", "MESSAGE_UPDATE", "MESSAGE_DELETE"), 1 << 9)
MESSAGE_CONTENT, DISALLOWED = 1 << 15, 4014


@dataclass
class Session:
    socket: web.WebSocketResponse
    intents: int
    shard: int
    shards: int
    sequence: int = 0
    events: deque[Json] = field(default_factory=lambda: deque(maxlen=1000))

    def serves(self, guild: int) -> bool:
        return (guild >> 22) % self.shards == self.shard

    async def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        self.events.append({"op": DISPATCH, "s": self.sequence, "t": name, "d": data})
        with suppress(ConnectionError):
            await self.socket.send_json(self.events[-1])


class Gateway:
    def __init__(self, world: World) -> None:
        self._world = world
        self._sessions: dict[str, Session] = {}
        self.identified = self.resumed = 0

    async def dispatch(self, guild: int, name: str, data: Json) -> None:
        for session in list(self._sessions.values()):
            if session.serves(guild) and not INTENTS.get(name, 0) & ~session.intents:
                await session.dispatch(name, data)

    async def drop(self, code: int = 4000, *, resumable: bool = True) -> None:
        sessions = list(self._sessions.values())
        if not resumable:
            self._sessions.clear()
        for session in sessions:
            await session.socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is not web.WSMsgType.TEXT:
                    break
                sent = json.loads(frame.data)
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif sent["op"] == IDENTIFY and sent["d"]["intents"] & MESSAGE_CONTENT and not self._world.reading:
                    await socket.close(code=DISALLOWED)
                elif sent["op"] == IDENTIFY:
                    session = Session(socket, sent["d"]["intents"], *sent["d"].get("shard", (0, 1)))
                    await self._identify(session, request.host)
                elif sent["op"] == RESUME:
                    await self._resume(socket, sent["d"])
        return socket

    async def _identify(self, session: Session, host: str) -> None:
        self.identified += 1
        name = f"{session.shard}/{session.shards}"
        self._sessions[name] = session
        guilds = list(filter(session.serves, self._world.guilds))
        ready = {
            "user": BOT,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": name,
            "shard": [session.shard, session.shards],
            "resume_gateway_url": f"ws://{host}/gateway",
            "application": {"id": str(APP), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", self._world.guild_payload(guild) | {"unavailable": False})

    async def _resume(self, socket: web.WebSocketResponse, asked: Json) -> None:
        session = self._sessions.get(asked["session_id"])
        if session is None:
            await socket.send_json({"op": INVALID, "d": False})
            return
        self.resumed += 1
        session.socket = socket
        for event in [event for event in session.events if event["s"] > asked["seq"]]:
            await socket.send_json(event)
        await session.dispatch("RESUMED", {})
