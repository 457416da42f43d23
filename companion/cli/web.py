"""`companion web`, and the same as a child of `companion play --web`."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import click

from companion.cli import options

_RESTART_AFTER = 0.2
_REFUSED = 2  # the exit status after a Mistake, which a restart would only repeat


def _announce(urls: Sequence[str], port: int, simulated: bool) -> None:
    here = urls[0] if urls else f"http://localhost:{port}/"
    click.echo(f"Phones: {here}\nTV:     {here}tv\nHost:   {here}host")
    if simulated:
        click.echo(f"Box:    {here}box")
    if urls[1:]:
        click.echo(f"If a phone cannot reach that address, try {' or '.join(urls[1:])}")
    if not urls:
        click.echo("There is no network yet, so only this computer can open them.")


def own_address(host: str) -> str:
    """Return the address by which this computer reaches a server that listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)


def _answers(host: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((host, port), timeout=1):
        return True
    return False


def _end_with_the_parent() -> None:
    os.read(0, 1)
    signal.raise_signal(signal.SIGTERM)


@click.command()
@options.state_dir
@options.host
@options.port
@click.option("--child", is_flag=True, hidden=True, help="End when standard input closes.")
def web(state_dir: Path, host: str, port: int, child: bool) -> None:
    """Serve the pages for a TV, the players' phones and the host.

    It attaches to the running box, and waits while there is none.
    """
    import asyncio

    from companion.web.address import listen, urls_of
    from companion.web.serve import serve

    with listen(host, port) as listener:
        if child:
            Thread(target=_end_with_the_parent, daemon=True).start()
        else:
            _announce(urls_of(listener), listener.getsockname()[1], simulated=False)
        asyncio.run(serve(state_dir, listener))


@contextmanager
def serving(state_dir: Path, host: str, port: int) -> Iterator[int]:
    """Keep a `companion web` running meanwhile, and give its port. It may raise a Mistake."""
    from companion.web.address import listen, urls_of

    with listen(host, port) as listener:
        urls, port = urls_of(listener), listener.getsockname()[1]
    flags = "--state-dir", str(state_dir), "--host", host, "--port", str(port), "--child"
    (theirs, ours), ending = os.pipe(), Event()

    def keep_running() -> None:
        command = [sys.executable, "-P", "-m", "companion", "web", *flags]
        while subprocess.call(command, stdin=theirs, start_new_session=True) != _REFUSED:
            if ending.is_set():
                return
            time.sleep(_RESTART_AFTER)

    restarter = Thread(target=keep_running, name="web", daemon=True)
    restarter.start()
    while restarter.is_alive() and not _answers(own_address(host), port):
        time.sleep(0.05)  # so that an address works as soon as it is printed
    _announce(urls, port, simulated=True)
    try:
        yield port
    finally:
        ending.set()
        os.close(ours)
        restarter.join(3)
