"""Start-up, memory, processor, and stopping."""

import os
import signal
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.contenders import (
    FLOOR,
    HOLD,
    OURS,
    Contender,
    resident_megabytes,
    store_games,
)
from benchmarks.report import Row, ratio
from companion.daemon.start import Launch
from companion.table.opening import Wish
from hardware.inputs import Button
from tests.monkey import HastyDevice
from tests.standin.pi import OK, SEATS, tap

STARTS, STORED, GAMES, WATCH_SECONDS = 31, 10_000, 1000, 30


def _starts() -> Iterator[Row]:
    with Contender(FLOOR) as floor, Contender(OURS) as empty, Contender(OURS) as full:
        store_games(full.state, STORED)
        times: dict[Contender, list[float]] = {floor: [], empty: [], full: []}
        for _ in range(STARTS):
            for pi, taken in times.items():
                taken.append(1000 * pi.launch())
                time.sleep(0.2)
                pi.kill()
    bare, ours, stored = map(median, times.values())
    yield ratio("Start to `READY=1`, median", ours, bare, "ms", "`floor`", 1.4)
    yield ratio(f"The same with {STORED:,} stored games", stored, ours, "ms", "none", 1.05)


def _running() -> Iterator[Row]:
    with Contender(FLOOR) as floor, Contender(OURS) as idle, Contender(OURS) as playing:
        everyone = floor, idle, playing
        for pi in everyone:
            pi.launch()
            pi.flip()
            pi.trial(tap(SEATS[1], hold=HOLD))
        idle.press(OK)  # paused, and having used every part
        time.sleep(90 - WATCH_SECONDS - 4)  # so that the urgent last seconds are in it
        before = [pi.processor_seconds() for pi in everyone]
        time.sleep(WATCH_SECONDS)
        used = [pi.processor_seconds() - was for pi, was in zip(everyone, before, strict=True)]
        bare, resting, busy = (100 * seconds / WATCH_SECONDS for seconds in used)
        least = floor.megabytes()
        yield ratio("Memory, in a round", playing.megabytes(), least, "MB", "`floor`", 1.5)
    yield ratio("Processor, idle", resting, bare, "% of a core", "`floor`", 0.15)
    yield ratio("Processor, sand running", busy, bare, "% of a core", "`floor`'s idle", 0.6)


def _growth() -> list[float]:
    """Over two stretches of whole games, after one in which caches and free lists fill.

    A leak shows in both. Python also rebuilds its table of interned strings now and then, which
    can cost 2 MB at one stroke.
    """
    sizes = []
    with tempfile.TemporaryDirectory() as folder:
        device = HastyDevice(Path(folder), Launch(wish=Wish("balloon", ("A", "B", "C", "D"))), 1)
        for game in range(1, 3 * GAMES + 1):
            for guesser in map(Button, (2, 3, 4, 1)):
                for button in (
                    Button.OK,
                    guesser,
                    None,
                    Button.OK,
                    guesser,
                    Button.OK,
                    Button.GOLD,
                ):
                    device.wait(1.1).tap(button) if button else device.wait(90)
            assert device.status["screen"] == "result"
            device.wait(1).tap(Button.OK).wait(1).tap(Button.OK)
            if game % GAMES == 0:
                sizes.append(resident_megabytes(os.getpid()))
    return [after - before for before, after in pairwise(sizes)]


def _recoveries() -> Iterator[Row]:
    stops, returns = [], []
    for attempt in range(6):
        with Contender(OURS, sync_ms=300) as pi:
            pi.launch()
            time.sleep(1.5 + attempt / 6)
            pi.plug_oled(False)
            pi.plug_oled(True)
            plugged = time.monotonic()
            pi.until(lambda: pi.oled().lit_pixels)
            returns.append(time.monotonic() - plugged)
            pi.flip()
            pi.press(SEATS[1], then=0)
            asked = time.monotonic()
            assert pi.kill(signal.SIGTERM) == 0
            stops.append(time.monotonic() - asked)
    for what, worst, most in (
        ("OLED back after a dropout, worst of 6", max(returns), 2),
        ("SIGTERM to exit, 300 ms flush, worst of 6", max(stops), 1),
    ):
        yield Row(what, f"**{worst:.2f} s**", f"{most} s at most", worst <= most)


def rows() -> Iterator[Row]:
    yield from _starts()
    yield from _running()
    with ProcessPoolExecutor(1) as pool:
        first, second = pool.submit(_growth).result()
    what = f"Growth of memory over {GAMES:,} games, on virtual time"
    measured = f"**{first:.2f} MB**, and **{second:.2f} MB** over the next {GAMES:,}"
    yield Row(what, measured, "Under 0.5 MB in one of the two", min(first, second) < 0.5)
    yield from _recoveries()
