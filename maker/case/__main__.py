"""`python -m maker.case`: make the files to print, and check them."""

import sys
from pathlib import Path
from typing import Any

import click

from companion.errors import Mistake
from companion.panel import sizes
from companion.panel.layout import diffuser
from maker import DOCS
from maker.case import STL
from maker.case.choices import design_from
from maker.case.design import Design

_KINDS = "30 is a short 30 mm button that snaps in, and 28 the long kind with a nut."
_PLA = 1.24e-3  # grams in a cubic millimetre


def _make(design: Design, folder: Path, pictures: Path | None) -> None:
    from maker.case.checks import faults_of  # these take seconds to load
    from maker.case.meshes import mesh_of
    from maker.case.pictures import draw_all
    from maker.case.prints import prints_of

    folder.mkdir(parents=True, exist_ok=True)
    click.echo("Making the parts, and checking them.")
    prints = prints_of(design)
    if faults := list(dict.fromkeys(faults_of(design, prints))):
        raise Mistake(f"these sizes do not work, so nothing is written: {'; '.join(faults)}")
    grams = {name: each.body.volume() * _PLA for name, each in prints.items()}
    for name, each in prints.items():
        mesh_of(each.on_the_bed).export(folder / f"{name}.stl")
        click.echo(f"{each.count} x {folder / name}.stl, {grams[name]:.0f} g if solid")
    if pictures:
        click.echo(f"Rendering into {pictures}, which takes a minute or two.")
        draw_all(design, prints, pictures)
    total = sum(grams[name] * each.count for name, each in prints.items())
    track = 2 * diffuser(design.ring)[1] + 1
    click.echo(
        f"In all: {total:.0f} g if solid. The drum is {2 * design.layout.radius:.0f} mm across.\n"
        f"The pods take buttons up to {design.seat.depth:g} mm deep, and the wings up to "
        f"{design.middle.depth:g}.\nPrint fit-test.stl first.\n"
        f"A race track that fits round the diffuser: companion print track --diameter {track:.0f}"
    )


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option(
    "--ring", default="60", help="12, 16, 24 or 60 LEDs, or its diameters, as in 172x156."
)
@click.option("--oled", type=click.Choice(list(sizes.OLEDS)), default="2.42", help="In inches.")
@click.option(
    "--middle",
    type=click.Choice(list(sizes.BUTTONS)),
    default="60",
    help=f"Gold and silver. {_KINDS}",
)
@click.option(
    "--seat",
    type=click.Choice(list(sizes.BUTTONS)),
    default="30",
    help="The seats' buttons, likewise.",
)
@click.option("--pi", type=click.Choice(list(sizes.PIS), case_sensitive=False), default="4")
@click.option(
    "--size", multiple=True, metavar="KEY=MM", help="A size of yours, as in seat.hole=28."
)
@click.option("--output", "-o", type=click.Path(file_okay=False, path_type=Path), default="my-case")
@click.option("--pictures", is_flag=True, help="Render it too.")
@click.option(
    "--update", is_flag=True, help="Renew the project's own files and the manual's renders."
)
def main(output: Path, pictures: bool, update: bool, **choices: Any) -> None:
    """Write the case's parts as STL files, once they have passed every check."""
    try:
        design = design_from(**choices)
        if not update:
            _make(design, output, output if pictures else None)
        elif design != Design():
            raise Mistake("--update is for the default build; leave out the sizes")
        else:
            _make(design, STL, DOCS / "build/case")
    except (Mistake, OSError) as error:
        click.echo(f"case: {error}", err=True)
        sys.exit(2)


main(prog_name="start.py case")
