"""Run the server beside its link to the box, until a signal or a refusal ends it."""

import asyncio
import signal
import socket
from pathlib import Path

import uvicorn

from companion.daemon.watchdog import notify
from companion.web import limits
from companion.web.address import urls_of
from companion.web.app import make_app
from companion.web.box_link import BoxLink
from companion.web.guard import HEADERS
from companion.web.hub import Hub
from companion.web.invitation import Secret, with_codes
from companion.web.timeouts import TimedProtocol

_REFRESH_AFTER = 5.0


async def _keep_current(listener: socket.socket, link: BoxLink, hub: Hub) -> None:
    """Keep telling the box our address and who is present. A Pi's Wi-Fi may come up late."""
    secret, told_at = Secret(), link.told_at

    def tell_the_address() -> None:
        link.keep_told(with_codes(urls_of(listener), secret.current()))

    def renew() -> None:
        secret.renew()
        tell_the_address()

    link.on_attaching = renew
    while True:
        if link.told_at != told_at:
            secret.keep()
        told_at = link.told_at
        tell_the_address()
        hub.spread()
        await asyncio.sleep(_REFRESH_AFTER)


async def serve(folder: Path, listener: socket.socket) -> None:
    """Serve the pages until a signal comes, or raise a Mistake if the box refuses."""
    link = BoxLink(folder)
    hub = Hub(link)
    server = uvicorn.Server(
        uvicorn.Config(
            make_app(link, hub),
            http=TimedProtocol,
            ws="websockets-sansio",
            lifespan="off",
            log_config=None,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            headers=HEADERS,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            limit_concurrency=limits.CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
    )
    for name in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises them again once it has ended
        signal.signal(name, server.handle_exit)
    jobs = _keep_current(listener, link, hub), link.run(), server.serve([listener])
    tasks = [asyncio.create_task(job) for job in jobs]
    notify("READY=1")
    for done in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
        done.result()
