"""`companion party`: the box, with a television for its face and phones for its buttons."""

import os
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any

import click

from companion.cli import options
from companion.cli.device import launch_on, simulated_device
from companion.cli.game_flags import game_flags
from companion.cli.web import own_address, serving
from companion.plugins import installed_games


def _party_settings() -> dict[str, object]:
    games = installed_games()
    theirs = {f"{game.name}.{key}": to for game in games for key, to in game.at_a_party.items()}
    return {"table.phone_buttons": True, **theirs}


def _has_a_browser() -> bool:
    """Without a display, Python would start a text browser in this terminal."""
    names = "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


@click.command()
@game_flags
@options.state_dir
@options.config
@options.host
@options.port
def party(state_dir: Path, config: Path | None, host: str, port: int, **flags: Any) -> None:
    """Play with this computer as the TV, and phones as the buttons."""
    from companion.simulator.play import Unseen, simulate

    launch = launch_on(state_dir, config, {**flags, "under": _party_settings()})
    with simulated_device(state_dir, launch) as running, serving(state_dir, host, port) as port:
        host = own_address(host)
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}/tv"
        click.echo(f"Show {url} on this computer, and scan its code. Ctrl+C ends the party.")
        if _has_a_browser():  # some do not return until they are closed
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        simulate(Unseen, *running)
