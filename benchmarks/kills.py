"""Kill the program at random moments of a game, with a slow disk."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from random import Random
from threading import Timer

from benchmarks.report import Row
from companion.storage.archive import stored_games
from tests.standin.box import StandInBox
from tests.standin.pi import GOLD, OK, SEATS

KILLS, BOXES, FLUSH = 200, 4, 0.3
_NAMES = ("A", "B", "C")


def _standing(summary: dict) -> tuple:
    return summary["round"], summary["over"], summary["scores"]


def _play(pi: StandInBox, luck: Random, tally: Counter) -> tuple | None:
    """Until it dies. Returns the latest score that it showed."""
    shown = None
    while status := pi.status:
        game = status["game"]
        guessers = [
            pin for pin, name in zip(SEATS, _NAMES, strict=False) if name != game["explainer"]
        ]
        if status["screen"] in ("running", "answers"):
            pi.press(luck.choice(guessers), hold=0.02, then=0.12)
        if status["screen"] == "value":
            time.sleep(0.5)
            pressed = pi.press(GOLD, hold=0.02, then=0)
            while (status := pi.status) and status["screen"] == "value":
                time.sleep(0.005)
            if status:
                shown = _standing(status["game"])
                tally.update(scores=1, early=time.monotonic() - pressed < FLUSH)
        elif status["screen"] != "running":
            pi.press(OK, hold=0.02, then=0.12)
    return shown


def _is_stored(pi: StandInBox, standing: tuple) -> bool:
    """In the game on the table; a final score may also be in the one before its rematch."""
    _, over, _ = standing
    with stored_games(pi.state) as games:
        matches = [game.match for game in islice(games, 2 if over else 1)]
    stages = (m.with_moves(m.moves[:n]) for m in matches for n in range(len(m.moves) + 1))
    return any(_standing(stage.summary()) == standing for stage in stages)


def _one_box(seed: int) -> Counter:
    luck, tally = Random(seed), Counter()
    with StandInBox(sync_ms=int(1000 * FLUSH)) as pi:
        pi.boot("--players", ",".join(_NAMES))
        time.sleep(3)  # for the new database
        for _ in range(KILLS // BOXES):
            killer = Timer(luck.uniform(0, 4), pi.kill)
            killer.start()
            shown = _play(pi, luck, tally)
            killer.join()
            status = pi.boot().status  # with no flags, so only the disk can bring the game back
            resumed = status["game"] is not None and not status["faults"]
            tally.update(resumed=resumed, lost=shown is not None and not _is_stored(pi, shown))
    return tally


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor(BOXES) as pool:
        tally = sum(pool.map(_one_box, range(BOXES)), Counter())
    measured = (
        f"**{tally['resumed']}** resumed; of {tally['scores']} scores, "
        f"**{tally['lost']}** lost and **{tally['early']}** shown before a flush could end"
    )
    met = tally["resumed"] == KILLS and tally["scores"] and not tally["lost"] + tally["early"]
    yield Row(f"{KILLS} kills at random moments, 300 ms flush", measured, f"{KILLS}; 0; 0", met)
