"""The `companion` command. Each command imports what is heavy only when it runs."""

import errno
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from companion.cli import device
from companion.cli.output import worded
from companion.errors import Mistake, Phrase, reworded
from hardware.errors import HardwareError


def _spelling(word: str) -> str:
    return "coop" if word.lower() == "co-op" else word


@contextmanager
def _writing() -> Iterator[None]:
    """Turn a full or closed standard output into a Mistake, as other files' errors already are."""
    try:
        yield
    except OSError as error:
        full, closed = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG), (errno.EPIPE, errno.EBADF)
        if error.filename or error.errno not in full + closed:
            raise
        sys.stdout = io.StringIO()  # or Python would try again as it exits
        state = "has no room left" if error.errno in full else "is closed"
        raise Mistake(f"standard output {state}, so not everything was printed") from error


def _other_commands() -> list[click.Command]:
    """A running box needs none of these, and starts sooner and smaller without them."""
    from companion.cli import (
        check,
        doctor,
        games,
        history,
        party,
        records,
        sheets,
        stats,
        stored_games,
        web,
    )

    return [
        *(records.export, records.replay, history.history, stats.stats),
        *(stored_games.backup, stored_games.import_games, stored_games.rename, stored_games.delete),
        *(sheets.print_sheets, check.check, games.games, doctor.doctor, web.web, party.party),
    ]


class _Commands(click.Group):
    def _add_the_others(self) -> None:
        for command in _other_commands():
            self.add_command(command)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._add_the_others()
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self._add_the_others()
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        with _writing():  # before click takes a broken pipe for a reason to exit in silence
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[device.play, device.run, device.demo, device.status],
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": _spelling},
)
@click.version_option(package_name="balloon-companion")
def companion() -> None:
    """An hourglass, buzzers and a scoreboard for the board-game table.

    To play with phones: companion party. To try the box: companion play
    """


def _refuse(line: str) -> NoReturn:
    line = " ".join(worded(line).split())
    line = "".join(letter if letter.isprintable() else "?" for letter in line)
    click.echo(
        f"companion: {line if len(line) < 600 else line[:400] + ' … ' + line[-150:]}", err=True
    )
    sys.exit(2)


def main(arguments: list[str] | None = None) -> NoReturn:
    if sys.stdin is None:  # closed by the shell, which is as good as empty
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_RDONLY))
    if sys.stdout is None:  # closed by the shell; a write must fail, not vanish
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):  # records and names must survive any locale
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(format="companion: %(message)s")
    try:
        with _writing():
            sys.exit(companion.main(arguments, "companion", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        sys.exit(0)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "companion"
        problem = error.format_message()
        if "extra argument" in problem:
            problem += '; put "quotes" round a value that has spaces.'
        on_page = Phrase("the box did not understand that; load the page again")
        _refuse(reworded(f"{problem} See `{command} --help`.", on_page=on_page))
    except Mistake as error:
        _refuse(error.text)
    except HardwareError as error:
        _refuse(str(error))
    except click.Abort:
        sys.exit(130)
