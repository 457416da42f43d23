"""Stored evenings, for the tests of repair and of the commands that look after games."""

import sqlite3
from contextlib import closing

from companion.games.balloon.rules import Finish, Flip, Lock, Score, Setup, TimeUp
from companion.storage.archive import stored_games
from companion.storage.database import FILE_NAME, connect
from companion.storage.game_rows import seal_games
from companion.storage.game_store import GameStore
from companion.table.match import Match
from companion.table.messages import Snapshot
from tests.rig import FOUR

PAGE = 4096
MOVES = Flip(), Lock("Ben"), TimeUp(), Score(2, ("Ben",)), Finish()


def store(folder, seeds, copy=True, memory=None):
    """Finished games, as a box leaves them that is switched off afterwards."""
    store = GameStore(folder)
    matches = [Match.replay(seed, Setup(players=FOUR), MOVES) for seed in seeds]
    store.save([Snapshot(match, {}, False) for match in matches], memory or {})
    if copy:
        store.look_after()
    store.close()
    return store.path


def games(folder):
    with stored_games(folder) as stored:
        return {game.number: game.match for game in stored}


def sql(folder, query, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        return connection.execute(query, values).fetchall()


def rewrite(folder, query):
    """Change the games as another version might have written them, with checksums that fit."""
    with closing(connect(folder / FILE_NAME, "rw")) as connection:
        connection.execute(query)
        seal_games(connection)


def zero_page(path, number):
    data = path.read_bytes()
    path.write_bytes(data[: PAGE * (number - 1)] + bytes(PAGE) + data[PAGE * number :])
