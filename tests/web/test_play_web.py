"""Real processes on real time: `companion play --web`, /box, and coming back."""

import os
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.daemon.status import ask_status
from tests.conftest import needs
from tests.web.chromium import TV
from tests.web.served import Server, until

RACE = "play", "--web", "--game", "race", "--players", "Ann,Ben"


@pytest.fixture
def playing(tmp_path):
    needs(sys.platform == "linux", "Linux, to find a process's children")
    with closing(Server(tmp_path, *RACE)) as server:
        until(server.has_a_box)
        yield server


def child_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return int("".join(each.read_text() for each in lists))


def test_a_phone_comes_back_to_its_seat_from_anything(playing, tab, tmp_path):
    box, phone = tab(f"{playing.url}/box", TV).shows("Ann").check("box"), tab(playing.url)
    phone.tap("Ann").shows("press the button of seat 1")
    box.connected().page.keyboard.press("1")
    card = phone.shows("Your secret card").page.inner_text(".secret")

    def is_back():
        until(lambda: not phone.page.inner_text("#away") and "Your secret card" in phone.text)
        return phone.page.inner_text(".secret") == card

    phone.page.reload()
    assert is_back()
    phone.page.context.set_offline(True)
    phone.shows("No connection. Trying again…").check("phone-away").page.context.set_offline(False)
    assert is_back()
    os.kill(child_of(playing), signal.SIGSTOP)  # open, but dead
    phone.shows("No connection")
    os.kill(child_of(playing), signal.SIGKILL)
    assert is_back()
    playing.close()
    phone.shows("…")
    until(lambda: playing.has_a_box() is None)  # the server has ended with its parent
    playing.start()
    assert is_back()

    until(lambda: "shield" in (box.page.get_attribute("#oled", "aria-label") or ""))
    for text in ("Bring these", "Ann to roll"):
        until(lambda t=text: t in box.page.get_attribute("#oled", "aria-label"), lambda: ok(box))
    phone.tap("Roll").shows("Tap a balloon")
    assert ask_status(tmp_path)["screen"] == "move"


def ok(box):
    box.page.wait_for_timeout(600)
    box.page.click("#OK")
    box.page.wait_for_timeout(400)


def test_enter_is_ok_after_a_click_on_the_link_to_the_tv(playing, tab):
    box = tab(f"{playing.url}/box", TV).shows("Ann")
    with box.page.expect_popup():
        box.page.get_by_role("link", name="TV").click()
    before = box.connected().page.get_attribute("#oled", "aria-label")
    until(
        lambda: box.page.get_attribute("#oled", "aria-label") != before,
        lambda: box.page.keyboard.press("Enter", delay=100),
    )
    assert len(box.page.context.pages) == 2


def test_the_server_waits_for_a_box_and_outlives_it(stand_in, tab):
    pi = stand_in()
    with closing(Server(pi.state, "web")) as server:
        tv = tab(f"{server.url}/tv", TV).shows("Waiting for the box…")
        assert server.fetch("/api/table") == (503, b"The box is not running.")
        for _ in range(2):
            pi.boot("--players", "Ann,Ben,Cy")
            until(lambda: "Ann explains" in tv.text and "Waiting" not in tv.text)
            pi.kill()
            tv.shows("Waiting for the box…")


def test_a_box_without_the_pages_opens_no_port(stand_in):
    pi = stand_in().boot()
    own = {each.resolve().name for each in Path(f"/proc/{pi.process.pid}/fd").iterdir()}
    tables = (Path(f"/proc/net/{name}") for name in ("tcp", "tcp6", "udp", "udp6"))
    lines = (line for table in tables if table.exists() for line in table.read_text().splitlines())
    assert any("socket" in each for each in own)
    assert own & {f"socket:[{line.split()[9]}]" for line in lines} == set()


def test_a_port_without_web_is_a_mistake(refusal):
    assert "--port is for the pages; add --web" in refusal("play", "--port", "9")
