"""`companion games`: which games are installed."""

import sys

import click

from companion.cli import options
from companion.cli.output import echo_json, echo_table
from companion.plugins import entry_points_of_games, installed_games


@click.command()
@options.as_json
def games(as_json: bool) -> None:
    """List the installed games, and say why any is left out.

    Exits with status 1 if one is.
    """
    catalogue = installed_games()
    packages = {}
    for entry in reversed(entry_points_of_games()):
        packages[entry.name] = packages[entry.value] = entry.dist.name if entry.dist else ""
    causes = {**dict.fromkeys(catalogue.by_name), **catalogue.left_out}
    if as_json:
        echo_json([{"name": n, "package": packages[n], "left_out": c} for n, c in causes.items()])
    else:
        echo_table([(n, f"left out: {c}" if c else packages[n]) for n, c in causes.items()])
    sys.exit(1 if catalogue.left_out else 0)
