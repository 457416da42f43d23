"""`companion export` and `companion replay`: a game as a record, out and in."""

from pathlib import Path

import click

from companion.cli import options
from companion.cli.output import echo_json, echo_report
from companion.errors import Mistake
from companion.storage.archive import game_numbered, stored, stored_game
from companion.storage.game_rows import RawGame, raw_games
from companion.storage.records import read_record, record_of


@click.command()
@click.argument("game", type=options.GAME_NUMBER, required=False)
@options.state_dir
def export(game: int | None, state_dir: Path) -> None:
    """Print a game, finished or not, as a record.

    GAME is its number in `companion history`. Without it, the latest game.
    """
    with stored(state_dir) as connection:
        if game:
            raw: RawGame | None = game_numbered(connection, game, state_dir)
        else:
            raw = next(raw_games(connection), None)
    if raw is None:
        raise Mistake(f"no game is saved in {state_dir}; play one, or give another --state-dir")
    click.echo(record_of(stored_game(raw).match))


@click.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True, path_type=Path))
@options.as_json
def replay(file: Path, as_json: bool) -> None:
    """Referee a record, and say how the game stands.

    FILE is a record as `companion export` prints it, or - for standard input.
    """
    match = read_record(file)
    if as_json:
        echo_json(match.summary())
    else:
        echo_report(match)
