"""The commands that read saved games and records."""

from pathlib import Path

import click
import msgspec

from companion.cli import options
from companion.errors import Mistake
from companion.table.match import Match


def echo_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)).decode())


def echo_report(match: Match) -> None:
    first, *rest = match.state.report()
    click.echo("\n".join([f"{match.setup.title}, {first}", *rest]))
    if winners := match.state.winners:
        click.echo(f"{'Winners' if winners[1:] else 'Winner'}: {', '.join(winners)}")


@click.command()
@click.argument("game", type=click.IntRange(1, 2**62), required=False)
@options.state_dir
def export(game: int | None, state_dir: Path) -> None:
    """Print a game, finished or not, as a record.

    GAME is its number in `companion history`. Without it, the latest game.
    """
    from companion.storage.archive import stored, stored_game
    from companion.storage.records import record_of
    from companion.storage.rows import raw_games

    with stored(state_dir) as connection:
        games = raw_games(connection, "number = ?", game) if game else raw_games(connection)
        raw = next(games, None)
    if raw is None and game:
        raise Mistake(f"there is no game {game} in {state_dir}; `companion history` lists them")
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
    from companion.storage.records import read_record

    match = read_record(file)
    if as_json:
        echo_json(match.summary())
    else:
        echo_report(match)
