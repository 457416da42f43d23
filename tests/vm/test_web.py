"""The service for phones and a TV, reached from inside the guest."""

import json

from tests.standin.pi import OK, SEATS
from tests.vm.box import UNIT, WEB_UNIT


def browser(box, *words):
    program = f"/opt/{UNIT}/current/bin/python /srv/browser.py"
    return box.run(f"cd /tmp; {program} {' '.join(map(str, words))}", "guest")


def table(box):
    return json.loads(browser(box, "view", "tv"))["table"]


def test_the_tv_follows_a_game_and_a_phone_takes_a_seat(box):
    assert "/static/tv.js" in browser(box, "fetch", "GET", "/tv")
    assert "import" in browser(box, "fetch", "GET", "/static/tv.js")
    box.until(lambda: table(box))
    browser(box, "view", "phone", 2)
    box.reach("request")
    box.press(SEATS[1])
    box.reach("home")
    assert json.loads(browser(box, "view", "phone"))["you"]["seat"] == 2
    box.press(OK)
    box.reach("join")
    box.press(SEATS[0], SEATS[2], SEATS[3], OK)
    box.reach("ready")
    game = box.play_round()
    assert table(box)["game"]["scores"] == game["scores"]
    assert box.unit("NRestarts", WEB_UNIT) == "0"


def test_the_host_backs_up_and_imports_inside_the_sandbox(box):
    def become_the_host():
        box.until(lambda: table(box))
        browser(box, "view", "host", 0)
        box.reach("request")
        box.press(OK)

    box.begin_game()
    game = box.play_round()
    become_the_host()
    browser(box, "fetch", "GET", "/api/backup", "games.sqlite3")
    box.begin_afresh()
    become_the_host()
    assert json.loads(browser(box, "fetch", "GET", "/api/history")) == []
    browser(box, "fetch", "POST", "/api/import", "games.sqlite3")
    (stored,) = json.loads(browser(box, "fetch", "GET", "/api/history"))
    assert stored["scores"] == game["scores"]
    assert "Traceback" not in box.log(WEB_UNIT)


def test_only_private_addresses_are_answered(box):
    """Both addresses are the guest's own, for the length of this test."""
    for address, expected in ("192.168.7.2", "answered"), ("203.0.113.2", "ignored"):
        box.run(f"ip address add {address}/32 dev lo")
        assert browser(box, "call", address).strip() == expected
        box.run(f"ip address del {address}/32 dev lo")
