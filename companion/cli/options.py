"""The flags that several commands share."""

from pathlib import Path

import click

from companion.storage.folders import default_state_dir

GAME_NUMBER = click.IntRange(1, 2**62)  # a much larger one would overflow in SQLite

state_dir = click.option(
    "--state-dir",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    metavar="DIR",
    callback=lambda _context, _option, given: (given or default_state_dir()).absolute(),
    help="Where the games are saved. Default: the service's on a Pi, else your own.",
)
config = click.option(
    "--config",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE",
    help="The settings file. Default: the service's on a Pi, else your own, if it exists.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
host = click.option(
    "--host", default="0.0.0.0", metavar="H", help="The address to listen on. Default: every one."
)
port = click.option(
    "--port", type=click.IntRange(0, 65_535), default=8080, metavar="N", help="Default: 8080."
)
