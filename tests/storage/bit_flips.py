"""Flip one bit of a database, and see what its owner gets. The tests and a benchmark share this."""

import shutil
from contextlib import suppress
from random import Random

from companion.cli import companion
from companion.errors import Mistake
from companion.storage.archive import stored
from companion.storage.database import FILE_NAME, reading
from companion.storage.game_rows import raw_games
from companion.storage.memory_rows import entries_in
from companion.table.opening import Wish
from companion.testing import Night
from tests.rig import BACK, FOUR, OK, balloon, race
from tests.storage.evenings import store

BACKUP = "games.backup"


def finish(night):
    return night.play_round(["Ben"], 2, ["Ben"]).dial(1).choose("Finish now", "Yes")


def play_an_evening(folder, earlier):
    """Store some earlier games, and play three more and a part of a fourth, which no copy has."""
    store(folder, range(100, 100 + earlier))
    night = Night(folder, wish=balloon()).dial(1).choose("Settings", "Sound", "Done").press(BACK)
    night = finish(night).restart(race(FOUR[:2]))
    night.press(*[OK] * 7).dial(1).choose("Finish now", "Yes")
    night.restart(Wish("cardboard", FOUR)).press(OK).choose("Menu", "Finish now", "Cy")
    night.restart(balloon(seconds=30)).play_round(correct=["Di"]).daemon.close()
    back_up(folder)
    return folder


def back_up(folder):
    arguments = ["backup", str(folder / BACKUP), "--state-dir", str(folder)]
    companion.main(arguments, standalone_mode=False)


def _games(connection):
    return {
        raw.number: (raw.seed, raw.game, raw.started, raw.setup, raw.moves)
        for raw in raw_games(connection)
    }


def outcome_of_a_flip(evening, folder, seed):
    shutil.copytree(evening, folder)
    luck, data = Random(seed), bytearray((folder / FILE_NAME).read_bytes())
    while not data[at := luck.randrange(len(data))]:  # most zeros are only room to spare
        pass
    data[at] ^= 1 << luck.randrange(8)
    (folder / FILE_NAME).write_bytes(data)
    return outcome_of_damage(evening, folder)


def outcome_of_damage(evening, folder):
    """Return "harmless", "repaired" or "reported", or else what has gone wrong with this copy."""
    with stored(evening) as connection:
        games, memory = _games(connection), entries_in(connection)
    with suppress(Mistake), stored(folder) as connection:
        if (_games(connection), entries_in(connection)) != (games, memory):
            return "a command read something else"
    with suppress(Mistake):
        back_up(folder)
    night = Night(folder).wait(0.1)
    faults = night.status["faults"]
    night.daemon.close()
    with suppress(Mistake):
        back_up(folder)
    with reading(folder / BACKUP) as connection:
        if _games(connection) != games:
            return "the backup was spoiled"
    with stored(folder) as connection:
        left = _games(connection)
    if left == games:
        return "repaired" if faults else "harmless"
    in_no_copy = max(games)
    if any(left.get(number) != games[number] for number in games if number != in_no_copy):
        return "a game that a copy had is changed"
    return "reported" if "loss" in faults and in_no_copy not in left else "a silent change"
