"""Fuzz a reader: `python -m benchmarks.fuzz record|board|deck|settings SECONDS`. Needs atheris.

Any input must give a result, or a Mistake. Anything else stops the run and is saved as `crash-*`.
"""

import json
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["companion", "hardware", "tomllib"]):
    from companion.errors import Mistake
    from companion.games.balloon.deck_file import DECKS
    from companion.games.balloon.word_lists import shapes  # noqa: F401 (to have it instrumented)
    from companion.games.race.board_file import BOARD_FILES
    from companion.games.race.computer.trial import ever_ends
    from companion.settings import read_settings
    from companion.storage.game_files import read_file
    from companion.storage.records import read_record, record_of

from tests.storage.mangling import SAMPLES, mangle


def _record(path: Path) -> None:
    match = read_record(path)
    json.dumps([match.summary(), match.state.report(), record_of(match)])


def _board(path: Path) -> None:
    if (
        len((board := read_file(BOARD_FILES, path)).track) < 4
    ):  # longer ones would take all the time
        ever_ends(board)


READERS = {
    "record": _record,
    "board": _board,
    "deck": partial(read_file, DECKS),
    "settings": read_settings,
}


def main(kind: str, seconds: str) -> None:
    def mutate(data: bytes, most: int, seed: int) -> bytes:
        return mangle(data, seed)[:most] if seed % 3 else atheris.Mutate(data, most)

    def attempt(data: bytes) -> None:
        path.write_bytes(data)
        with suppress(Mistake):
            READERS[kind](path)

    with tempfile.TemporaryDirectory() as folder:
        path, corpus = Path(folder, "input"), Path(folder, "corpus")
        corpus.mkdir()
        for number, sample in enumerate(SAMPLES[kind]):
            (corpus / str(number)).write_bytes(sample)
        flags = [
            f"-max_total_time={seconds}",
            "-timeout=10",
            "-max_len=8192",
            "-print_final_stats=1",
        ]
        atheris.Setup([sys.argv[0], *flags, str(corpus)], attempt, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
