"""Discord's gateway, for one shard: it delivers events, and replays those missed during a drop."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, bot_user):
        self.identifies = self.resumes = 0
        self.blocked = False
        self._bot_user, self._socket = bot_user, None
        self._sequence, self._backlog = 0, deque(maxlen=1000)

    async def emit(self, event, data):
        self._sequence += 1
        self._backlog.append({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        await self._send(self._backlog[-1])

    async def drop(self, code=4000):
        socket, self._socket = self._socket, None
        await socket.close(code=code)

    async def _send(self, packet):
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(json.dumps(packet))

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
                self._socket = socket
                await self.emit("READY", self._ready(f"ws://{request.host}"))
                self.identifies += 1
            elif packet["op"] == RESUME:
                self._socket = socket
                for missed in [p for p in self._backlog if p["s"] > packet["d"]["seq"]]:
                    await self._send(missed)
                await self.emit("RESUMED", {})
                self.resumes += 1
        return socket

    def _ready(self, address):
        """No servers are announced, so the bot meets every channel uncached."""
        return {
            "user": self._bot_user,
            "session_id": "session",
            "shard": [0, 1],
            "resume_gateway_url": address,
            "guilds": [],
            "application": {"id": self._bot_user["id"], "flags": 0},
        }
