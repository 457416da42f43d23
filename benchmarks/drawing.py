"""What boards on phones cost the lamp, the server, the disk and History."""

import json
import multiprocessing
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from math import cos, sin, tau
from pathlib import Path
from random import Random
from statistics import median
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.browser import seat_phones, serving
from benchmarks.contenders import OURS, Contender, resident_megabytes, store_games
from benchmarks.latency import delays, lamp_out, press_seats
from benchmarks.report import Row, ratio
from companion.storage.archive import stored
from companion.storage.attachments import attachments_of
from companion.storage.game_rows import raw_games
from companion.web.guard import COOKIE
from tests.web.chromium import PHONE, Tab, launch
from tests.web.served import COMPANION, Page, Server, until

BLOCKS, PRESSES, GAMES, TIMES = 5, 30, 10_000, 5
GATHER = 0.3  # the page sends no more often
STROKES = round(90 / GATHER)  # after which a phone clears its board


def _scribble(port: int, tokens: list[str], busy, done) -> None:
    """In a process of its own. While `busy` is set, each phone sends a stroke of 18 points."""
    luck, server = Random(1), SimpleNamespace(port=port)
    with ExitStack() as stack:
        pages = [stack.enter_context(closing(Page(server, "phone", each))) for each in tokens]
        for turn in count():
            page, began = pages[turn % len(pages)], time.monotonic()
            told = page.hear()
            if done.is_set():
                return
            if busy.is_set() and told.get("you"):
                ((name, board),) = told["you"]["attached"].items()
                at = board["revision"] % STROKES
                stroke = [luck.randrange(most) for _ in range(18) for most in (700, 400)]
                entry = {"name": name, "revision": board["revision"] + 1, "guess": "", "may": 2}
                entry |= {"at": at, "strokes": [stroke], "count": at + 1}
                assert not page.send(do="enter", game_id=told["table"]["game_id"], entry=entry)
            time.sleep(max(0, began + GATHER / len(pages) - time.monotonic()))


@contextmanager
def _phones(server: Server, tokens: list[str]) -> Iterator:
    """Yields the event that makes them scribble."""
    context = multiprocessing.get_context("spawn")
    busy, done = context.Event(), context.Event()
    process = context.Process(target=_scribble, args=(server.port, tokens, busy, done))
    process.start()
    time.sleep(3)
    yield busy
    done.set()
    process.join()
    assert process.exitcode == 0


def _drawings(pi: Contender) -> dict[str, bytes]:
    with stored(pi.state) as connection:
        return attachments_of(connection, next(raw_games(connection)).seed)


@contextmanager
def _in_a_round() -> Iterator[tuple[Contender, Server, list[str]]]:
    with Contender(OURS, seconds=1200) as pi:
        pi.settings.write_text("balloon.drawing = true\n")
        pi.launch()
        tokens = [token for _, token in seat_phones(pi)]
        time.sleep(1)
        pi.flip()
        with closing(serving(pi)) as server:
            yield pi, server, tokens


def _lamp() -> Iterator[Row]:
    idle, scribbling, sizes = [], [], []
    with _in_a_round() as (pi, server, tokens):
        with _phones(server, tokens) as busy:
            for _ in range(BLOCKS):
                idle += press_seats(pi, PRESSES)
                busy.set()
                scribbling += press_seats(pi, PRESSES)
                sizes.append(resident_megabytes(server.process.pid))
                busy.clear()
                time.sleep(0.5)
        lamps = lamp_out(pi)
        strokes = sum(json.loads(each)["revision"] for each in _drawings(pi).values())
    what = f"Clean press to lamp, median, while 8 phones send {strokes:,} strokes"
    ours, theirs = (median(delays(each, lamps)) for each in (scribbling, idle))
    yield ratio(what, ours, theirs, "ms", "the phones idle", 1.1)
    yield Row(
        "The server's memory meanwhile", f"**{max(sizes):.1f} MB**", "Under 70", max(sizes) < 70
    )


def _by_a_shaky_hand(luck: Random) -> Iterator[list[float]]:
    """Ten circles and ten lines, each of 60 touches that stray by a pixel or so."""
    for n in range(20):
        x, y, size = luck.uniform(200, 500), luck.uniform(160, 240), luck.uniform(40, 150)
        ways = [
            (cos(tau * k / 59), sin(tau * k / 59)) if n % 2 else (k / 30 - 1, 0) for k in range(60)
        ]
        yield [
            luck.gauss(middle + size * way, 1)
            for each in ways
            for middle, way in zip((x, y), each, strict=True)
        ]


def _typical_drawing() -> bytes:
    with _in_a_round() as (pi, server, tokens), sync_playwright() as playwright:
        browser = launch(playwright)
        phone = Tab(browser, server.url, PHONE, until)
        phone.page.context.add_cookies([{"name": COOKIE, "value": tokens[1], "url": server.url}])
        phone.page.reload()
        phone.draw(*_by_a_shaky_hand(Random(1))).guess("sailing boat")
        until(lambda: b"sailing boat" in b"".join(_drawings(pi).values()))
        (drawing,) = _drawings(pi).values()
    assert len(json.loads(drawing)["strokes"]) == 20
    return drawing


def _history(drawing: bytes) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        plain, drawn = Path(name, "plain"), Path(name, "drawn")
        store_games(plain, GAMES)
        store_games(
            drawn, GAMES, {f"{f}-{p}": drawing for f in (1, 5, 9, 13) for p in (1, 2, 3, 4)}
        )
        for flags in ((), ("--json",)):
            times: dict[Path, list[float]] = {drawn: [], plain: []}
            for folder in (*times,) * TIMES:
                began, command = time.perf_counter(), [*COMPANION, "history", *flags]
                subprocess.run([*command, "--state-dir", folder], capture_output=True, check=True)
                times[folder].append(1000 * (time.perf_counter() - began))
            what = f"`{' '.join(('history', *flags))}` of {GAMES:,} games with 16 drawings each"
            yield ratio(what, *map(median, times.values()), "ms", "none", 1.2)


def rows() -> Iterator[Row]:
    yield from _lamp()
    drawing = _typical_drawing()
    size = len(drawing) / 1000
    yield Row("A drawing of 20 strokes, as stored", f"**{size:.1f} KB**", "Under 10", size < 10)
    yield from _history(drawing)
