"""The forms in which several commands print: JSON, columns and a game's report."""

import os
from collections.abc import Sequence

import click
import msgspec

from companion.errors import Phrase, reworded
from companion.language import NAMES, PAGE_LANGUAGE
from companion.plugins import installed_games
from companion.table.match import Match


def worded(text: str) -> str:
    """Return the text as it is, or for the host's page if the web server runs this command."""
    for language in NAMES:
        if language == os.environ.get(PAGE_LANGUAGE):
            return installed_games().words(language).render(text)
    return text


def counted(games: int) -> str:
    if games == 1:
        return Phrase("1 game")
    return reworded(f"{games:,} games", on_page=Phrase("{games} games", games=games))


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
