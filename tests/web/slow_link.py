"""A proxy on the loopback interface that delays everything, as a distant network would."""

import asyncio
import socket
from contextlib import suppress
from threading import Event, Thread


class SlowLink:
    def __init__(self, port):
        self.delay, self._port = 0.0, port  # in seconds, each way
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._ending = Event()
        self._thread = Thread(target=asyncio.run, args=[self._serve(listener)])
        self._thread.start()

    def close(self):
        self._ending.set()
        self._thread.join()

    async def _serve(self, listener):
        server = await asyncio.start_server(self._join, sock=listener)
        await asyncio.to_thread(self._ending.wait)
        server.close()

    async def _join(self, reader, writer):
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(2 * self.delay)  # TCP's handshake
            answers, onward = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(self._carry(reader, onward), self._carry(answers, writer))

    async def _carry(self, reader, writer):
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                later(self.delay, writer.write, data)
        later(self.delay, writer.close)
