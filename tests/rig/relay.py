"""A relay on loopback, in front of one port: an HTTP proxy, or a slow or faulty network."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, target_port):
        self.round_trip_seconds = 0
        self.round_trips = 0  # how often a client has begun to send after hearing
        self.sent = bytearray()  # all that clients have sent
        self.is_silent = False  # bytes are dropped, and nothing is closed
        self.cut_after = []  # the client that sends the last of these, in this order, is cut off
        self._target_port, self._writers = target_port, []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()
        await asyncio.sleep(0.01)

    async def _serve(self, from_client, to_client):
        from_target, to_target = await asyncio.open_connection("127.0.0.1", self._target_port)
        self._writers += to_client, to_target

        has_heard = True

        def hear(_data):
            nonlocal has_heard
            has_heard = True

        def note(data):
            nonlocal has_heard
            self.round_trips, has_heard = self.round_trips + has_heard, False
            self.sent += data
            if self.cut_after and self.cut_after[0] in data:
                del self.cut_after[0]
                if not self.cut_after:
                    to_client.close()

        await asyncio.gather(
            self._pass_on(from_client, to_target, note), self._pass_on(from_target, to_client, hear)
        )

    async def _pass_on(self, reader, writer, note):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await asyncio.sleep(self.round_trip_seconds / 2)
                if not self.is_silent:
                    writer.write(data)
                    note(data)
        writer.close()
