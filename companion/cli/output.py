"""The forms in which several commands print: JSON, columns and a game's report."""

from collections.abc import Sequence

import click
import msgspec

from companion.table.match import Match


def counted(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"


def echo_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)).decode())


def echo_table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, map(str, row), widths)).rstrip())


def echo_report(match: Match) -> None:
    first, *rest = match.state.report()
    click.echo("\n".join([f"{match.setup.title}, {first}", *rest]))
    if winners := match.state.winners:
        click.echo(f"{'Winners' if winners[1:] else 'Winner'}: {', '.join(winners)}")
