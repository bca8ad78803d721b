"""Discord's gateway: it delivers each shard's events, and replays those missed during a drop."""

import asyncio
import json
from collections import defaultdict, deque
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION = 0, 1, 2, 6, 9
HELLO, HEARTBEAT_ACK = 10, 11


class Session:
    def __init__(self):
        self.socket, self.sequence, self.backlog = None, 0, deque(maxlen=1000)

    async def send(self, packet):
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(json.dumps(packet))


class Gateway:
    def __init__(self, bot_user):
        self.identified = []  # each [shard, count] that has opened a session
        self.resumes = 0
        self.resume_seconds = 0  # how long each takes
        self.blocked = False
        self._bot_user, self._sessions = bot_user, defaultdict(Session)

    identifies = property(lambda self: len(self.identified))

    async def emit(self, event, data, shard=0):
        session = self._sessions[shard]
        session.sequence += 1
        session.backlog.append({"op": DISPATCH, "t": event, "s": session.sequence, "d": data})
        await session.send(session.backlog[-1])

    async def drop(self, code=4000, shard=0):
        """Send a close, and hang up only once it is answered, as WebSockets should.

        aiohttp's own close() hangs up at once, and a busy bot then never learns the code.
        """
        session = self._sessions[shard]
        socket, session.socket = session.socket, None
        await socket.send_frame(code.to_bytes(2, "big"), WSMsgType.CLOSE)

    async def end_session(self, shard=0):
        await self._sessions[shard].send({"op": INVALID_SESSION, "d": False})

    async def serve(self, request):
        if self.blocked:
            raise web.HTTPForbidden
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif packet["op"] == IDENTIFY:
                await self._identify(socket, packet["d"].get("shard", [0, 1]), request.host)
            elif packet["op"] == RESUME:
                await self._resume(socket, int(packet["d"]["session_id"]), packet["d"]["seq"])
        return socket

    async def _identify(self, socket, shard_and_count, host):
        """No servers are announced, so the bot meets every channel uncached."""
        shard = shard_and_count[0]
        self._sessions[shard].socket = socket
        ready = {
            "user": self._bot_user,
            "session_id": str(shard),
            "shard": shard_and_count,
            "resume_gateway_url": f"ws://{host}",
            "guilds": [],
            "application": {"id": self._bot_user["id"], "flags": 0},
        }
        await self.emit("READY", ready, shard)
        self.identified.append(shard_and_count)

    async def _resume(self, socket, shard, last_seen):
        await asyncio.sleep(self.resume_seconds)
        session = self._sessions[shard]
        session.socket = socket
        for missed in [packet for packet in session.backlog if packet["s"] > last_seen]:
            await session.send(missed)
        await self.emit("RESUMED", {}, shard)
        self.resumes += 1
