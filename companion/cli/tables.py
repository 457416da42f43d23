"""Print rows as columns that line up."""

from collections.abc import Sequence

import click


def echo_table(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, map(str, row), widths)).rstrip())
