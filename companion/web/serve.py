"""Run the server beside its link to the box, until a signal or a refusal ends it."""

import asyncio
import signal
import socket
from pathlib import Path

import uvicorn

from companion.daemon.watchdog import notify
from companion.web import limits
from companion.web.address import url_of, with_code
from companion.web.app import make_app
from companion.web.box_link import BoxLink
from companion.web.guard import HEADERS
from companion.web.hub import Hub

_REFRESH_AFTER = 5.0


async def _keep_current(listener: socket.socket, link: BoxLink, hub: Hub) -> None:
    """Keep telling the box our address and who is present. A Pi's Wi-Fi may come up late."""
    while True:
        link.keep_told(with_code(url_of(listener)))
        hub.spread()
        await asyncio.sleep(_REFRESH_AFTER)


async def serve(folder: Path, listener: socket.socket) -> None:
    """Serve the pages until a signal comes, or raise a Mistake if the box refuses."""
    link = BoxLink(folder)
    hub = Hub(link)
    server = uvicorn.Server(
        uvicorn.Config(
            make_app(link, hub),
            http="h11",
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
