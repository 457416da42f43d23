"""What the browser side costs the box, how soon it hears of a press, and how soon it comes back."""

import asyncio
import json
import multiprocessing
import os
import secrets
import signal
import time
from bisect import bisect
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import pairwise
from statistics import median

from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from benchmarks.contenders import OURS, Contender, resident_megabytes
from benchmarks.latency import delays, lamp_out, oled_claims, press_seats
from benchmarks.report import Row, ratio
from companion.web.guard import COOKIE
from tests.standin.pi import SEATS
from tests.web.chromium import launch
from tests.web.served import Page, Server, until

BLOCKS, PRESSES, CROWD, COMEBACKS = 5, 30, 50, 5


def _listen(port: int, pages: list[tuple[str, str]], pipe) -> None:
    """In a process of its own. Reports when each page heard of each lock-in, and whose it was."""
    heard: list[list[tuple[float, str]]] = [[] for _ in pages]

    async def follow(socket, lock_ins) -> None:
        before = []
        async for text in socket:
            at, table = time.monotonic(), json.loads(text).get("table")
            if table and table["locked"] != before and (before := table["locked"]):
                lock_ins.append((at, before[-1]))

    async def run() -> None:
        following = []
        for (page, token), lock_ins in zip(pages, heard, strict=True):
            address, cookie = f"ws://127.0.0.1:{port}/socket/{page}", f"{COOKIE}={token}"
            socket = await connect(address, additional_headers={"Cookie": cookie}, proxy=None)
            following.append(asyncio.create_task(follow(socket, lock_ins)))
        pipe.send(None)
        await asyncio.to_thread(pipe.recv)
        pipe.send(heard)

    asyncio.run(run())


@contextmanager
def _audience(server: Server, pages: list[tuple[str, str]]) -> Iterator[list]:
    """The list is filled at the end."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_listen, args=(server.port, pages, theirs), daemon=True)
    process.start()
    ours.recv()
    time.sleep(0.5)
    heard: list = []
    yield heard
    ours.send(None)
    heard += ours.recv()
    process.join()


def serving(pi: Contender, port: int = 0) -> Server:
    server = Server(pi.state, "web", port=port)
    until(lambda: server.fetch("/api/table")[0] == 200)
    return server


def seat_phones(pi: Contender) -> list[tuple[str, str]]:
    phones = []
    with closing(serving(pi)) as server:
        for seat, pin in enumerate(SEATS, 1):
            with closing(Page(server, "phone")) as page:
                page.send(do="ask", seat=seat)
                pi.press(pin, then=0.2)
                until(lambda page=page: page.hear()["you"]["seat"])
                phones.append(("phone", page.token))
    return phones


def _presses() -> Iterator[Row]:
    alone, watched, to_the_tv, sizes = [], [], [], []
    with Contender(OURS, seconds=1200) as pi:
        pi.launch()
        table = [("tv", ""), *seat_phones(pi)]
        time.sleep(1)
        pi.flip()
        for _ in range(BLOCKS):
            alone += press_seats(pi, PRESSES)
            with closing(serving(pi)) as server:
                with _audience(server, table) as heard:
                    watched += press_seats(pi, PRESSES)
                    sizes.append(resident_megabytes(server.process.pid))
                to_the_tv += [at for at, _ in heard[0]]
        guests = [("tv", secrets.token_urlsafe(32)) for _ in range(CROWD - len(table))]
        with closing(serving(pi)) as server, _audience(server, table + guests) as heard:
            crowded = press_seats(pi, BLOCKS * PRESSES)
            sizes.append(resident_megabytes(server.process.pid))
        lamps, pictures = lamp_out(pi), oled_claims(pi)
    with_none, with_nine, with_fifty = (median(delays(p, lamps)) for p in (alone, watched, crowded))
    what = "Clean press to lamp, median, with 8 phones and a TV"
    yield ratio(what, with_nine, with_none, "ms", "no server", 1.1)
    tv, oled = (median(delays(watched, answers)) for answers in (to_the_tv, pictures))
    yield ratio("Clean press to the TV's socket, median", tv, oled, "ms", "the OLED", 1)
    lost = sum(_lost(crowded, times) for times in (lamps, *([at for at, _ in h] for h in heard)))
    measured = f"**{lost}** lost, at the lamp or at a page; lamp {with_fifty:.1f} ms"
    yield Row(f"{len(crowded)} lock-ins with {CROWD} pages open", measured, "0", not lost)
    measured = f"**{max(sizes[:-1]):.1f} MB**; {sizes[-1]:.1f} with {CROWD} pages"
    yield Row("The server's memory, with 8 phones and a TV", measured, "Under 60", max(sizes) < 60)


def _lost(presses: list[float], answers: list[float]) -> int:
    """A press is lost if no answer comes before the next."""
    following = [bisect(answers, moment) for moment in (*presses, float("inf"))]
    return sum(a == b for a, b in pairwise(following))


def _comebacks() -> Iterator[Row]:
    with Contender(OURS) as pi, sync_playwright() as playwright:
        pi.launch()
        _, token = seat_phones(pi)[1]
        browser = launch(playwright)
        with closing(serving(pi)) as server:
            page = browser.new_page()
            page.context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
            views: list[float] = []  # when each came

            def note(text: str) -> None:
                if '"table":{' in text:
                    views.append(time.monotonic())

            def is_back(since: float = 0) -> bool:
                seated = "Change seat" in page.text_content("#page")
                return seated and not page.text_content("#away") and views[-1] > since

            def tell_the_page(how: int) -> None:
                processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
                for each in processes["processInfo"]:
                    if each["type"] == "renderer":
                        os.kill(each["id"], how)

            def lock() -> None:
                tell_the_page(signal.SIGSTOP)
                server.close()  # so that its connection dies meanwhile
                server.start()

            page.on("websocket", lambda socket: socket.on("framereceived", note))
            page.goto(server.url)
            troubles = {
                "reload": (lambda: None, page.reload),
                "screen lock": (lock, lambda: tell_the_page(signal.SIGCONT)),
                "network": (
                    lambda: page.context.set_offline(True),
                    lambda: page.context.set_offline(False),
                ),
                "server": (server.close, server.start),
                "box": (pi.kill, pi.launch),
            }
            worst = dict.fromkeys(troubles, 0.0)
            for away in range(COMEBACKS):
                for name, (begin, end) in troubles.items():
                    until(is_back)
                    begin()
                    time.sleep(1.5 + 3.3 * away)
                    ended = time.monotonic()
                    end()
                    until(partial(is_back, ended))
                    worst[name] = max(worst[name], time.monotonic() - ended)
    measured = "; ".join(f"{name} **{seconds:.2f} s**" for name, seconds in worst.items())
    what = f"A phone back at its seat, worst of {COMEBACKS}"
    yield Row(what, measured, "2 s at most", max(worst.values()) <= 2)


def rows() -> Iterator[Row]:
    yield from _presses()
    yield from _comebacks()
