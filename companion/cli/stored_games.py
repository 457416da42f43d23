"""The commands that back up, move and correct the saved games."""

import sqlite3
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import click

from companion.cli import options, progress
from companion.cli.output import counted, worded
from companion.daemon.status import ask_status
from companion.errors import Mistake, Phrase, reworded
from companion.remote.history_mark import game_version
from companion.storage.archive import game_numbered, playable, stored
from companion.storage.copies import write_backup
from companion.storage.database import FILE_NAME, check, reading, transaction
from companion.storage.disk_errors import DISK_ERRORS, cause_of, disk_trouble, is_damage
from companion.storage.game_numbers import lost_games
from companion.storage.game_rows import RawGame, count_games, is_on_table, raw_games, with_seed
from companion.storage.import_source import opened
from companion.storage.importing import Outcome, Tally, games_ahead, merge
from companion.storage.memory_rows import entries_in, memory_from
from companion.storage.rename_and_delete import editing, is_changed_by, make_edit
from companion.storage.uploads import uploads_in, uploads_to_back_up
from companion.table.match import name_key
from companion.table.messages import Delete, Rename
from companion.table.names import checked_name

_yes = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def _ask(question: str, yes: bool) -> None:
    if yes:
        return
    try:
        agreed = click.confirm(question)
    except click.Abort:
        if sys.stdin.isatty():
            raise
        click.echo()
        raise Mistake("nobody answered, so nothing has changed; add --yes") from None
    if not agreed:
        click.echo("Nothing has changed.")
        sys.exit(1)


def _check_target(file: Path, folder: Path, source: sqlite3.Connection) -> None:
    """A backup replaces only one whose games it has too, or that were deleted on purpose."""
    if file.resolve().parent == folder.resolve() and file.name.startswith(
        (FILE_NAME, "copy-", "damaged-", "repairing-")
    ):
        raise Mistake(f"{file} is one of the box's own files; give another name")
    if not file.parent.is_dir():
        raise Mistake(f"there is no folder {file.parent}; give another FILE")
    if Path(f"{file}-wal").exists() or (file.exists() and not file.is_file()):
        raise Mistake(f"{file} is in use, or is no plain file; give another name")
    try:
        with reading(file) as old:
            check(old)
            ahead = games_ahead(old, source)
    except DISK_ERRORS as error:
        check(source)  # the damage may be here, and not there
        raise Mistake(
            f"{file} is there, and is damaged or no backup ({error}); give another name"
        ) from error
    if ahead:
        cure = "import it first, or give another name"
        raise Mistake(f"{file} holds {counted(ahead)} that this box lacks, or has less of; {cure}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@options.state_dir
def backup(file: Path, state_dir: Path) -> None:
    """Write all games, names, uploads and the dial's settings to one file.

    An earlier backup of these games is replaced. The device may keep running.
    """
    with stored(state_dir) as source:
        games = count_games(source)
        if not games and not entries_in(source):
            text = f"nothing is saved in {state_dir}; play, or give another --state-dir"
            raise Mistake(reworded(text, on_page=Phrase("nothing is saved yet; play a game first")))
        try:
            _check_target(file, state_dir, source)
            with reading(file) as old:  # its uploads stay, as this box may have lost them
                uploads = dict(chain(uploads_in(old), uploads_to_back_up(state_dir)))
            with progress.bar("Backing up", games) as bar:
                write_backup(
                    source,
                    file,
                    uploads.items(),
                    lambda share: bar.update(round(share * games) - bar.pos),
                )
        except DISK_ERRORS as error:
            if is_damage(error):
                raise
            text = f"cannot write {file} ({cause_of(error)}); give another FILE"
            raise Mistake(reworded(text, on_page=disk_trouble(error))) from error
    files = f", and these files: {', '.join(sorted(uploads))}" if uploads else ""
    click.echo(f"{file} holds {counted(games)}{files}.")


@click.command(name="import")
@click.argument("file", type=click.Path(readable=False, allow_dash=True, path_type=Path))
@click.option("--damaged", is_flag=True, help="Take what can be read of a damaged database.")
@options.state_dir
def import_games(file: Path, damaged: bool, state_dir: Path) -> None:
    """Add the games of a backup, another box's database, a set-aside file or a record.

    Games that are here already are not added again. The device may keep running.
    """
    tally = Tally()
    with opened(file, damaged or file.match("damaged-*.sqlite3")) as source:
        shown = partial(progress.shown, label="Importing", length=count_games(source.connection))
        try:
            with editing(state_dir, source.size) as connection:
                merge(connection, state_dir, source, tally, shown)
        except Mistake as error:
            if not tally.has_changed_anything:
                raise
            partly = Phrase(
                "only a part is imported, so import the file again: {cause}", cause=error.text
            )
            raise Mistake(partly) from error
    for line in _report(tally):
        click.echo(worded(line))
    if source.losses:
        click.echo(f"Damaged, and left out: {counted(source.losses)}.")
    if source.losses is not None:
        click.echo("That is what could be read; a damaged file may lack games.")


def _report(tally: Tally) -> Iterator[str]:
    games = {outcome: counted(tally.games[outcome]) for outcome in Outcome}
    lines = {
        Outcome.ADDED: Phrase("Added {games}.", games=games[Outcome.ADDED]),
        Outcome.CONTINUED: Phrase("Brought up to date: {games}.", games=games[Outcome.CONTINUED]),
        Outcome.KNOWN: Phrase("Here already: {games}.", games=games[Outcome.KNOWN]),
        Outcome.DIFFERENT: Phrase(
            "Here in another version, which stays: {games}.", games=games[Outcome.DIFFERENT]
        ),
    }
    for outcome, line in lines.items():
        if tally.games[outcome] or outcome is Outcome.ADDED:
            yield line
    if tally.files:
        yield Phrase("Added these files: {names}.", names=", ".join(tally.files))
    for rename in tally.renames:
        yield Phrase("{old} is now {new}, as in that file.", old=rename.old, new=rename.new)


@click.command()
@click.argument("old")
@click.argument("new")
@_yes
@options.state_dir
def rename(old: str, new: str, yes: bool, state_dir: Path) -> None:
    """Rename a player in every game, or merge two spellings of one person."""
    edit = Rename(old.strip(), checked_name(new))
    names: set[str] = set()
    games = 0
    with stored(state_dir) as connection:
        shown = partial(progress.shown, label="Reading", length=count_games(connection))
        for game in playable(shown(raw_games(connection))):
            names.update(game.match.state.players)
            if is_changed_by(game, edit) and game.match.moves:
                games += 1
        memory = memory_from(entries_in(connection))
    names.update(memory.roster, memory.seats.values())
    known = set(map(name_key, names))
    if name_key(edit.old) not in known:
        cure = reworded(
            "`companion stats` lists the players", on_page=Phrase("choose a name from the stats")
        )
        raise Mistake(Phrase("nobody is called {name}; {cure}", name=edit.old, cure=cure))
    checked_name(new, known=(name for name in names if name_key(name) != name_key(edit.old)))
    merges = name_key(edit.new) in known - {name_key(edit.old)}
    played = counted(games)
    if merges:
        _ask(f"Make {edit.old} ({played}) and {edit.new} one person? It cannot be undone.", yes)
    else:
        _ask(f"Rename {edit.old} to {edit.new} in {played}?", yes)
    with editing(state_dir) as connection, transaction(connection):
        make_edit(connection, edit, partial(shown, label="Renaming"))
    done = Phrase("{old} is now {new}, in {games}.", old=edit.old, new=edit.new, games=played)
    click.echo(worded(done))


@click.command()
@click.argument("game", type=options.GAME_NUMBER)
@click.option("--if-version", metavar="TEXT", help="Only if `history --json` still gives this.")
@_yes
@options.state_dir
def delete(game: int, if_version: str | None, yes: bool, state_dir: Path) -> None:
    """Delete a game. GAME is its number in `companion history`."""
    with stored(state_dir) as connection:
        lost = lost_games(connection)
        raw = None if game in lost else game_numbered(connection, game, state_dir)
        on_table = raw and is_on_table(connection, raw)
    if on_table and ask_status(state_dir):
        raise Mistake(
            Phrase("game {n} is on the table; choose Quit or Home on the box first", n=game)
        )
    _ask(f"Delete game {game}, {_described(raw)}?", yes)
    seed = raw.seed if raw else lost[game]
    with editing(state_dir) as connection, transaction(connection):
        if _version(with_seed(connection, seed)) != (if_version or _version(raw)):
            raise Mistake(Phrase("game {n} has changed, and is not deleted; look again", n=game))
        make_edit(connection, Delete(seed))
    click.echo(worded(Phrase("Game {n} is deleted.", n=game)))


def _version(raw: RawGame | None) -> str | None:
    return game_version(raw.seed, len(raw.moves)) if raw else None


def _described(raw: RawGame | None) -> str:
    if raw is None:
        return "which damage has cost"
    for game in playable([raw], lambda _: None):
        players = ", ".join(game.match.state.players)
        return f"{game.match.setup.title} of {game.started[:10]} with {players}"
    return "which this version cannot replay"
