"""Backup, import, the box's own copies, and a repair."""

import contextlib
import io
import logging
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.contenders import OURS, PLAYERS, Contender, store_games
from benchmarks.latency import CLEAN, lamp_times
from benchmarks.report import Row, ratio
from benchmarks.strain import comes_true, throttled, watchdog_lateness
from companion.cli import companion
from companion.storage.archive import stored
from companion.storage.copies import copies, keep_copy
from companion.storage.database import FILE_NAME
from companion.storage.game_rows import count_games
from tests.standin.pi import BACK, OK, SEATS
from tests.storage.bit_flips import outcome_of_a_flip, play_an_evening
from tests.storage.evenings import zero_page

FEW, MANY, TIMES, FLIPS = 1000, 10_000, 7, 1000
_COPYING_WITHOUT_END = """
from companion.cli import main
from companion.storage import copies, game_store
copies._is_current = lambda *_: False
def look_after(self, once=game_store.GameStore.look_after):
    while True:
        once(self)
game_store.GameStore.look_after = look_after
main()
"""
_WITH_ITS_PEAK = """
import atexit, re, sys
from companion.cli import main
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(peak(), file=sys.stderr))
main()
"""


def _milliseconds(*arguments: object) -> float:
    """In this process, so that starting Python does not hide the growth."""
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        companion.main(list(map(str, arguments)), standalone_mode=False)
    return 1000 * (time.perf_counter() - began)


def _growth() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder, times = Path(name), {(c, n): [] for c in ("backup", "import") for n in (FEW, MANY)}
        for games in (FEW, MANY):
            store_games(folder / str(games), games)
        for attempt in range(TIMES):
            for (command, games), taken in times.items():
                state = folder / (str(games) if command == "backup" else f"{games}-{attempt}")
                taken.append(_milliseconds(command, folder / f"{games}.db", "--state-dir", state))
    for command in ("backup", "import"):
        many, few = (median(times[command, games]) for games in (MANY, FEW))
        yield ratio(f"`{command}` of {MANY:,} games", many, few, "ms", f"{FEW:,}", 12)


def _peak_megabytes(*arguments: object) -> float:
    """Read the peak from inside, as the one that `wait4` gives counts the parent's memory too."""
    command = [sys.executable, "-c", _WITH_ITS_PEAK, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1]) / 1000


def _memory() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        peaks: dict[str, list[float]] = {"rename": [], "import": []}
        for games in (2 * MANY, FEW):
            old, new = Path(name, f"{games}-old"), Path(name, f"{games}-new")
            store_games(old, games)
            peaks["rename"].append(_peak_megabytes("rename", "B", "Bo", "-y", "--state-dir", old))
            peaks["import"].append(_peak_megabytes("import", old / FILE_NAME, "--state-dir", new))
    for command, (many, few) in peaks.items():
        yield ratio(f"Memory of `{command}`, {2 * MANY:,} games", many, few, "MB", f"{FEW:,}", 1.2)


def _lamp() -> Row:
    medians = []
    for program in ("from companion.cli import main; main()", _COPYING_WITHOUT_END):
        with Contender(OURS) as pi:
            store_games(pi.state, MANY)
            flags = pi.command("run", "--players", ",".join(PLAYERS))[3:]
            pi.start([sys.executable, "-c", program, *flags])
            medians.append(median(lamp_times(pi, CLEAN, bouncy=False)))
            made = copies(pi.state)[0].stem.removeprefix("copy-")
    what = f"Clean press to lamp, during {made} copies of {MANY:,} games in a row"
    return ratio(what, medians[1], medians[0], "ms", "none", 1.1)


def _repair() -> Iterator[Row]:
    with Contender(OURS, seconds=3600) as pi:
        store_games(pi.state, MANY)
        keep_copy(pi.state)
        zero_page(pi.state / FILE_NAME, 5)
        ready, presses, lost = pi.launch(), 0, 0
        with throttled(pi):
            began = time.monotonic()
            pi.press(OK)
            pi.until(lambda: "repair" in pi.status["faults"], patience=60)
            while "repair" in pi.status["faults"]:
                pi.press(SEATS[3])
                lost += not comes_true(pi, "locked", ["3"])
                pi.press(BACK)
                lost += not comes_true(pi, "locked", [])
                presses += 2
            took, late = time.monotonic() - began, watchdog_lateness(pi, began)
        with stored(pi.state) as connection:
            back = count_games(connection) - 1
    measured = (
        f"Ready in **{ready:.2f} s**; **{back:,}** games back after {took:.0f} s; "
        f"**{lost}** of {presses} presses lost meanwhile; the watchdog {late:.2f} s late at worst"
    )
    met = (
        back == MANY and presses and not lost and late < 7.5
    )  # the unit feeds at 2.5 s, and is restarted at 10
    yield Row(
        f"A page zeroed among {MANY:,} games, throttled",
        measured,
        "All back; 0 lost; no restart",
        met,
    )


def _flips() -> Row:
    with tempfile.TemporaryDirectory() as name, contextlib.redirect_stdout(io.StringIO()):
        evening, outcomes = play_an_evening(Path(name, "evening"), earlier=6), Counter()
        logging.disable()
        for seed in range(FLIPS):
            outcomes[outcome_of_a_flip(evening, Path(name, str(seed)), seed)] += 1
        logging.disable(logging.NOTSET)
    harmless, repaired, reported = (outcomes[each] for each in ("harmless", "repaired", "reported"))
    silent = FLIPS - harmless - repaired - reported
    measured = (
        f"**{silent}** silent changes or spoiled backups; {harmless} harmless, "
        f"{repaired} repaired whole, {reported} reported as costing the game in play"
    )
    return Row(f"{FLIPS:,} flipped bits", measured, "0", not silent)


def rows() -> Iterator[Row]:
    yield from _growth()
    yield _lamp()
    yield from _repair()
    yield _flips()
    yield from _memory()
