"""The commands that look back over many games."""

import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click
from msgspec.structs import asdict

from companion.cli import options, progress
from companion.cli.games import echo_json
from companion.errors import Mistake
from companion.games.stats import Player, players_of
from companion.storage.archive import playable, stored
from companion.storage.database import is_a_database
from companion.storage.rows import count_games, raw_games
from companion.table.messages import StoredGame

_COLUMNS = ("number", "started", "game", "title", "over", "players", "winners", "scores")


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def _echo_table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, map(str, row), widths)).rstrip())


def _played(folder: Path) -> Iterator[StoredGame]:
    with stored(folder) as connection:
        raws = (raw for raw in raw_games(connection) if raw.moves)
        yield from playable(progress.shown(raws, "Reading", count_games(connection)))


def _scores(game: StoredGame) -> str:
    state = game.match.state
    if state.team_score is not None:
        return f"team {state.team_score}, tier {state.team_tier}"
    return ", ".join(f"{name} {score}" for name, score in state.scores.items())


def _row(game: StoredGame) -> tuple[object, ...]:
    setup, state = game.match.setup, game.match.state
    names = ", ".join(setup.players), ", ".join(state.winners)
    over = "true" if state.over else "false"
    return game.number, game.started, setup.game, setup.title, over, *names, _scores(game)


def _line(game: StoredGame) -> tuple[object, ...]:
    setup, state = game.match.setup, game.match.state
    nobody = "(co-op)" if state.counts and state.team_score is not None else "-"
    outcome = (", ".join(state.winners) or nobody) if state.over else "(unfinished)"
    players = _scores(game) if state.scores else f"{', '.join(setup.players)}  {_scores(game)}"
    return game.number, game.started[:16].replace("T", " "), setup.title, outcome, players


def _entry(game: StoredGame) -> dict[str, object]:
    head = {"number": game.number, "started": game.started, "players": game.match.setup.players}
    return head | game.match.summary()


@click.command()
@options.state_dir
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, a row to a game.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE",
    help="Write the CSV to a file that Excel opens with its accents.",
)
def history(state_dir: Path, as_json: bool, as_csv: bool, output: Path | None) -> None:
    """List past games, the one played last first."""
    if as_json and as_csv:
        raise Mistake("--json and --csv do not go together; give one of them")
    if output and not as_csv:
        raise Mistake("--output is for CSV; add --csv")
    games = _played(state_dir)
    if as_json:
        echo_json([_entry(game) for game in games])
    elif output:
        _write_csv(_csv(games), output)
    elif as_csv:
        click.echo(_csv(games), nl=False)
    elif lines := [_line(game) for game in games]:
        _echo_table([("Game", "Started", "Played", "Won by", "Players"), *lines])
    else:
        click.echo(f"No games yet in {state_dir}.")


def _csv(games: Iterable[StoredGame]) -> str:
    import csv

    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([_COLUMNS, *(map(_as_text, _row(game)) for game in games)])
    return text.getvalue()


def _write_csv(text: str, path: Path) -> None:
    try:
        if ".sqlite3" in path.name or is_a_database(path):
            raise Mistake(f"{path} looks like a database or a backup; give another --output")
        # Excel takes a file without a byte-order mark for the system's old code page.
        path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}; give another --output") from error


def _best(figures: Iterable[tuple[str, float | None]], lowest: bool = False) -> list[str]:
    known = {name: figure for name, figure in figures if figure is not None}
    best = (min if lowest else max)(known.values(), default=None)
    return [name for name, figure in known.items() if figure == best]


def _figures(player: Player) -> dict[str, object]:
    shares = {
        "points_a_round": player.points_a_round,
        "gold_share": player.gold_share,
        "understood": player.understood,
    }
    return asdict(player) | shares


def _team(player: Player) -> tuple[int, str]:
    best = f"{player.best_team_points} points, tier {player.best_tier}"
    return player.coop_games, best if player.coop_games else "-"


def _shown(figure: float | None, form: str) -> str:
    return "-" if figure is None else form.format(figure)


@click.command()
@options.state_dir
@options.as_json
def stats(state_dir: Path, as_json: bool) -> None:
    """Say who wins, scores, explains and locks in best."""
    players = players_of(game.match for game in _played(state_dir))
    explainers = _best((each.name, each.understood or None) for each in players)
    fastest = _best(((each.name, each.fastest_right) for each in players), lowest=True)
    if as_json:
        figures = [_figures(player) for player in players]
        echo_json({"players": figures, "best_explainer": explainers, "fastest": fastest})
        return
    if not players:
        click.echo(f"No games with named players yet in {state_dir}.")
        return
    head = [
        "Player",
        "Games",
        "Wins",
        "Points a round",
        "Gold right",
        "Understood",
        "Fastest right",
    ]
    rows: list[tuple[object, ...]] = [
        (
            *(each.name, each.games, each.wins, _shown(each.points_a_round, "{:.2f}")),
            f"{each.gold_right} of {each.gold_taken}",
            *(_shown(each.understood, "{:.0%}"), _shown(each.fastest_right, "{:.1f} s")),
        )
        for each in players
    ]
    if any(each.coop_games for each in players):
        head += "Co-op games", "Best team"
        rows = [(*row, *_team(each)) for row, each in zip(rows, players, strict=True)]
    _echo_table([head, *rows])
    for title, names in (("Best explainer", explainers), ("Fastest right lock-in", fastest)):
        if names:
            click.echo(f"{title}: {', '.join(names)}")
