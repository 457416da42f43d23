"""The commands that run the device, or ask it."""

import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource
from msgspec.structs import replace

from companion.cli import launch_flags, options
from companion.cli.game_flags import game_flags
from companion.cli.output import echo_json, echo_report
from companion.daemon.start import Launch, first_step
from companion.daemon.status import StatusServer, ask_status
from companion.errors import Mistake
from companion.plugins import installed_games
from companion.settings import display_settings
from companion.storage.folders import default_settings_file
from companion.storage.uploads import read_uploads
from hardware.errors import HardwareError
from hardware.model import pi_model, require_pi
from hardware.parts import Glow

if TYPE_CHECKING:
    from companion.daemon.link import Simulated
    from companion.daemon.loop import Daemon
    from hardware.box import Box
    from hardware.mock import MockBox

_DEMOS = {game.name: game.demo for game in installed_games() if game.demo}
BoxT = TypeVar("BoxT", bound="Box")


def launch_on(folder: Path, config: Path | None, flags: dict[str, Any]) -> Launch:
    return replace(launch_flags.launch(config, **flags), uploads=read_uploads(folder))


@contextmanager
def _device(
    folder: Path,
    launch: Launch,
    clock: Callable[[], float],
    open_box: Callable[[], BoxT],
    face: Callable[[BoxT, "Daemon"], "Simulated | None"] = lambda box, daemon: None,
) -> Iterator[tuple[BoxT, "Daemon"]]:
    from companion.daemon.loop import Daemon
    from companion.storage.game_store import GameStore
    from companion.table.status import status_of

    def link(peer: socket.socket) -> None:
        from companion.daemon.link import Link  # a box with no browser side never loads it

        Link(peer, daemon, folder, clock, face(box, daemon)).serve()

    with closing(StatusServer(folder)) as server:
        store = GameStore(folder)
        first = first_step(store, launch, clock())
        box = open_box()
        daemon = Daemon(box, store, first)
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: daemon.stop())
        server.serve(lambda: status_of(daemon.table, clock()), link)
        yield box, daemon


@click.command()
@game_flags
@options.state_dir
@options.config
@click.option("--terminal", is_flag=True, help="Draw in the terminal even if there is a display.")
@click.option("--web", is_flag=True, help="Serve the pages too. That needs no display.")
@options.host
@options.port
@click.pass_context
def play(
    context: click.Context,
    /,
    state_dir: Path,
    config: Path | None,
    terminal: bool,
    web: bool,
    host: str,
    port: int,
    **flags: Any,
) -> None:
    """Play on this computer, in a window, the terminal or a browser."""
    from companion.simulator.play import find_front, simulate

    for name in ("host", "port"):
        if not web and context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise Mistake(f"--{name} is for the pages; add --web")
    launch = launch_on(state_dir, config, flags)
    front = find_front(terminal, web)
    if front is None:
        click.echo("There is no display and no terminal, so here is `companion demo`.", err=True)
        wished = launch.wish.game if launch.wish else ""
        context.invoke(demo, game=wished if wished in _DEMOS else next(iter(_DEMOS)))
        return
    with simulated_device(state_dir, launch) as running, ExitStack() as stack:
        if web:
            from companion.cli.web import serving

            stack.enter_context(serving(state_dir, host, port))
            click.echo("Where there is no window, play on the Box page. Ctrl+C stops the box.")
        simulate(front, *running)


def simulated_device(
    folder: Path, launch: Launch
) -> AbstractContextManager[tuple["MockBox", "Daemon"]]:
    from hardware.mock import MockBox

    clock = time.perf_counter  # on Windows, time.monotonic is too coarse to say who was first
    return _device(folder, launch, clock, lambda: MockBox(launch.settings, clock), _face)


def _face(box: "MockBox", daemon: "Daemon") -> "Simulated":
    """Load the page /box's side only once a server attaches, which may be one started apart."""
    from companion.simulator.browser_box import BrowserBox

    return BrowserBox(box, daemon)


@click.command()
@game_flags
@options.state_dir
@options.config
def run(state_dir: Path, config: Path | None, **flags: Any) -> None:
    """Run the box, on a Raspberry Pi."""
    from companion.daemon.watchdog import Watchdog, notify
    from hardware.pi import open_pi

    with _mistakes_on_the_oled(state_dir, config):
        launch = launch_on(state_dir, config, flags)
        require_pi()
        device = _device(state_dir, launch, time.monotonic, lambda: open_pi(launch.settings))
        with device as (box, daemon):
            daemon.run(Watchdog(lambda: box.controls.alive))
            notify("STOPPING=1")


@contextmanager
def _mistakes_on_the_oled(folder: Path, config: Path | None) -> Iterator[None]:
    """Show on the OLED why the box does not start, unless a running device is using that OLED."""
    try:
        yield
    except (Mistake, HardwareError) as error:
        if pi_model() and ask_status(folder) is None:
            from companion.screens.error_screen import start_error_page
            from companion.typesetting.picture import draw
            from hardware.oled import Oled

            spec = display_settings(config or default_settings_file())
            if spec.enabled:
                with suppress(HardwareError), closing(Oled(spec)) as oled:
                    oled.show(draw(start_error_page(error)), Glow.DIM)  # it may stay for days
        raise


@click.command()
@click.option(
    "--game", type=click.Choice(list(_DEMOS)), default=next(iter(_DEMOS), None), show_default=True
)
def demo(game: str) -> None:
    """Play a scripted game on the mock pins, and print it."""
    from companion.simulator.scripted import play_demo

    echo_report(play_demo(game, _DEMOS[game], click.echo))


@click.command()
@options.state_dir
@options.as_json
def status(state_dir: Path, as_json: bool) -> None:
    """Say what the running device is doing.

    Exits with status 1 if none is running.
    """
    answer = ask_status(state_dir)
    if answer is None:
        click.echo(
            f"companion: no device is running on {state_dir}; "
            "start one with `companion play` or `companion run`",
            err=True,
        )
        sys.exit(1)
    if as_json:
        echo_json(answer)
        return
    game = answer.pop("game") or {}
    for key, value in (answer | game).items():
        if value not in (None, [], {}):
            click.echo(f"{key.replace('_', ' ')}: {_in_words(value)}")


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "(not yet named)" if value is None else str(value)
