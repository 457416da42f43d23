"""Duels between two pages in Chromium, through `companion party` and a model of Wi-Fi."""

import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from random import Random
from statistics import median
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import Row
from tests.networks import NETWORKS, WARM_UP, Air
from tests.web.chromium import launch
from tests.web.served import Page, Server, until

DUELS, GAPS, NAMES = 50, (0.02, 0.05, 0.1), ("Ann", "Ben", "Cy", "Di")


async def _carry(reader, writer, delay: Callable[[], float]) -> None:
    """Hand on each piece after its delay, and never before the piece that came before it."""
    loop, due = asyncio.get_running_loop(), 0.0
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            due = max(due + 1e-6, loop.time() + delay())
            loop.call_at(due, writer.write, data)
    loop.call_at(due + 1e-6, writer.close)


def _slow_way_to(port: int, air: Air, loop: asyncio.AbstractEventLoop) -> int:
    """Return a port on the loopback interface that leads to this one through the air."""

    async def connect(reader, writer) -> None:
        answers, questions = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_carry(reader, questions, air.up), _carry(answers, writer, air.down))

    serving = asyncio.start_server(connect, "127.0.0.1", 0)
    return asyncio.run_coroutine_threadsafe(serving, loop).result().sockets[0].getsockname()[1]


class _Phone:
    def __init__(self, browser: Browser, port: int, seat: int, tv: Page) -> None:
        context = browser.new_context(viewport={"width": 360, "height": 700}, has_touch=True)
        self.page, self.name = context.new_page(), NAMES[seat - 1]
        self.page.goto(f"http://127.0.0.1:{port}/")
        self.page.get_by_label("What is your name?").fill(self.name)
        self.page.get_by_role("button", name="Join").click()
        until(lambda: tv.hear()["table"]["screen"] == "request")
        time.sleep(1.1)
        tv.send(do="key", name="OK")
        until(lambda: tv.hear()["table"]["places"][seat - 1]["phone"])
        self._session = context.new_cdp_session(self.page)

    def aim(self) -> None:
        """Wait until Lock in can be tapped, and note where it is."""
        box = self.page.get_by_role("button", name="Lock in").bounding_box()
        self._finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.page.wait_for_function("!document.querySelector('#away').textContent")

    def touch(self, kind: str, moment: float) -> None:
        """The event carries its own time, as a touch screen's does."""
        points = [self._finger] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": points, "timestamp": moment}
        self._session.send("Input.dispatchTouchEvent", event)


def _locks(tv: Page) -> list[dict]:
    return tv.hear()["table"]["view"]["locks"]


def _duels(browser: Browser, network: str, loop: asyncio.AbstractEventLoop) -> Row:
    dice, wrong, errors = Random(network), 0, []
    flags = "--players", ",".join(NAMES), "--seconds", "3600"
    with tempfile.TemporaryDirectory() as folder:
        with open(settings := f"{folder}/settings.toml", "w") as file:
            file.write("balloon.words = false\n")
        with closing(Server(folder, "party", "--config", settings, *flags)) as server:
            until(server.has_a_box)
            tv = Page(server, "tv")
            airs = {seat: Air(NETWORKS[network], Random(dice.random())) for seat in (2, 3, 4)}
            phones = [
                _Phone(browser, _slow_way_to(server.port, air, loop), seat, tv)
                for seat, air in airs.items()
            ]
            time.sleep(1.1)
            tv.send(do="key", name="OK")
            time.sleep(WARM_UP)
            for number in range(DUELS):
                rivals, gap = dice.sample(phones, 2), GAPS[number % len(GAPS)]
                for phone in rivals:
                    phone.aim()
                time.sleep(dice.uniform(0, 0.4))
                began = time.time()
                for phone, moment in zip(rivals, (began, began + gap), strict=True):
                    time.sleep(max(0, moment - time.time()))
                    phone.touch("touchStart", moment)
                for phone in rivals:
                    phone.touch("touchEnd", time.time())
                first, second = until(lambda: _locks(tv)[1:] and _locks(tv))
                wrong += first["player"] != rivals[0].name
                errors.append(1000 * abs(second["seconds"] - first["seconds"] - gap))
                for _ in rivals:
                    tv.send(do="key", name="BACK")
                until(lambda: not _locks(tv))
                time.sleep(1.2)
            for phone in phones:
                phone.page.context.close()
            tv.close()
    measured = f"**{wrong}** wrong; the gap is {median(errors):.1f} ms off at the median"
    return Row(f"{DUELS} duels in Chromium: {network}", measured, "Never", not wrong)


def rows() -> Iterator[Row]:
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for network in NETWORKS:
            yield _duels(browser, network, loop)
