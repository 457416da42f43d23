import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import ConnectionClosed, InvalidStatus

from companion.daemon import status, trust
from companion.web import limits
from companion.web.guard import is_this_computer
from tests.conftest import needs
from tests.web.served import COMPANION, Page, until

HOSTS_ROUTES = (
    *("GET /api/backup", "GET /api/history", "GET /api/stats", "POST /api/rename"),
    *("POST /api/delete", "POST /api/import", "PUT /api/files/decks", "DELETE /api/files/decks"),
)


@pytest.fixture
def served(serve):
    return serve()


def why_closed(page):
    with pytest.raises(ConnectionClosed) as closed:
        until(lambda: page.hear() is None)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_anyone_may_read_the_table(night, served):
    night.flip().press("Ben").wait(10).press("ok")
    table = served.until(
        lambda: (t := json.loads(served.server.fetch("/api/table")[1]))["locked"] and t
    )
    served.until(
        lambda: json.loads(served.server.fetch("/api/table")[1]).items() >= night.status.items()
    )
    assert table["view"]["locks"][0]["player"] == "Ben"


def test_only_the_host_may_use_the_hosts_routes(night, served):
    phone, asker, host = served.let_in(2), Page(served.server, "host"), served.let_in(0)
    asker.send(night.turn, do="ask", seat=0)

    def statuses(token):
        calls = (route.split()[::-1] for route in HOSTS_ROUTES)
        return {served.server.fetch(*call, token=token)[0] for call in calls}

    assert [statuses(token) for token in (None, phone.token, asker.token)] == [{401}, {403}, {403}]
    assert served.server.fetch("/api/backup", token=host.token)[1].startswith(b"SQLite format 3")
    assert host.token.encode() not in served.server.fetch("/api/backup", token=host.token)[1]
    host.send(night.turn, do="leave", host=True)
    assert statuses(host.token) == {403}


def test_a_foreign_name_or_site_is_refused(served):
    server, own = served.server, socket.gethostname().partition(".")[0]
    good = "localhost:80", "192.168.1.5", "[fe80::1]:8080", f"{own}.local", socket.gethostname()
    bad = "example.com", "127.0.0.1.example.com", f"{own}.example.com", "localhost@x", ""
    assert [server.fetch("/tv", Host=host)[0] for host in good + bad] == [200] * 5 + [403] * 5
    origins = server.url, "http://example.com", "null", "http://127.0.0.1:1"
    assert [server.fetch("/api/table", Origin=each)[0] for each in origins] == [200, 403, 403, 403]
    with pytest.raises(InvalidStatus, match="403"):
        Page(server, "phone", origin="http://example.com")


def test_the_simulated_box_is_only_for_a_simulator_on_this_computer(served):
    def call_from(host):
        return HTTPConnection({"type": "http", "client": (host, 1), "server": ("192.168.1.2", 2)})

    hosts = "127.0.0.1", "::1", "192.168.1.2", "192.168.1.5", ""
    assert [is_this_computer(call_from(each)) for each in hosts] == [True] * 3 + [False] * 2
    assert served.server.fetch("/box")[0] == 404
    assert (
        Page(served.server, "phone").send(do="hand", does="down", what="OK")
        == "This page cannot do that."
    )


def test_a_seats_token_gives_the_television_no_secret(night, serve):
    night.start("race")
    served = serve()
    phone = served.let_in(2)
    tv, host = (Page(served.server, page, phone.token) for page in ("tv", "host"))
    assert len(phone.hear()["you"]["secrets"]["card"]) == 3
    assert "secrets" not in until(tv.hear)["you"]
    assert until(host.hear)["you"] is None


@pytest.mark.parametrize(
    ("messages", "refusal"),
    [
        (["x" * (limits.MESSAGE_BYTES + 1)], (1009, "")),
        (['{"number": 1, "command": {"do": "ask", "seat": 9}}'], (1008, "That is no command.")),
        (
            ['{"number": 1, "command": {"do": "uploaded", "folder": "", "name": ""}}'],
            (1008, "That"),
        ),
        ([b"\xff"], (1008, "That is no command.")),
        (["[" * 4000], (1008, "That is no command.")),
        (['{"number": 1, "command": {"do": "reset"}}'] * 61, (1008, "Too many messages.")),
    ],
    ids=range(6),
)
def test_a_bad_message_closes_only_its_own_page(served, messages, refusal):
    page, other = Page(served.server, "phone"), Page(served.server, "tv")
    for message in messages:
        page.socket.send(message)
    code, reason = why_closed(page)
    assert (code, reason[: len(refusal[1])], until(other.hear)["table"]["screen"]) == (
        *refusal,
        "ready",
    )


def test_pages_and_requests_have_limits(night, served):
    pages = [Page(served.server, "phone") for _ in range(limits.PAGES_FROM_ONE_ADDRESS)]
    assert why_closed(Page(served.server, "tv"))[1] == "Too many pages are open. Close some."
    refusals = [
        page.send(night.turn, do="ask", seat=1) for page in pages[: limits.ASKS_A_MINUTE + 1]
    ]
    assert (refusals[0], refusals[-2][:15], refusals[-1][:17]) == (
        None,
        "Another browser",
        "Too many requests",
    )
    for page in pages:
        page.close()


def test_bad_uploads_are_refused_with_their_cause_and_nothing_is_stored(night, served):
    token = served.let_in(0).token

    def put(path, body=b"x", method="PUT", **headers):
        code, said = served.server.fetch(f"/api/{path}", method, body, token, **headers)
        return code, said.decode()

    huge = {"Content-Length": str(10**12)}
    assert put("import", b"", "POST", **huge) == (413, "That is too large. The limit is 100 MB.")
    assert put("files/decks?name=a.txt", b"", **huge) == (
        413,
        "That is too large. The limit is 1 MB.",
    )
    assert put("files/decks?name=a.xlsx") == (
        400,
        "save the file as .csv or .tsv or .txt, and try again",
    )
    assert put("files/decks?name=a.txt", bytes(99)) == (
        400,
        "a.txt: not a text file; save it as text, in UTF-8",
    )
    assert put("files/songs?name=a.txt")[0] == 404
    assert "That is no backup" in put("import", b"hello", "POST")[1]
    assert put("rename", b'{"old": "Ann"}', "POST") == (
        400,
        "the box did not understand that; load the page again",
    )
    assert "on the table" in put("delete", b'{"number": 1}', "POST")[1]
    assert not (night.folder / "uploads").exists()


def test_a_frozen_server_does_not_hold_up_the_box(night, served):
    needs(os.name == "posix", "a signal that freezes a process")
    phone = served.let_in(2)
    served.server.process.send_signal(signal.SIGSTOP)
    night.flip()
    for _ in range(400):  # far more than the socket's buffer holds
        night.tap(night.button("Ben"), 0.02, 0).tap(night.button("back"), 0.02, 0)
    assert night.press("Cy").lamps == (False, True)
    served.server.process.send_signal(signal.SIGCONT)
    served.until(lambda: phone.hear()["table"]["locked"] == ["Cy"])


def test_a_second_server_or_a_taken_port_is_refused(night, served):
    def refusal(port):
        flags = "--state-dir", night.folder, "--host", "127.0.0.1", "--port", str(port)
        done = subprocess.run(
            [*COMPANION, "web", *flags], capture_output=True, text=True, timeout=60
        )
        return done.returncode, done.stderr.partition(";")[0]

    assert refusal(0) == (2, "companion: another `companion web` serves this box")
    taken = (
        f"companion: cannot listen on 127.0.0.1 port {served.server.port} (Address already in use)"
    )
    assert refusal(served.server.port) == (2, taken)


@pytest.mark.parametrize(
    ("user", "groups", "trusted"), [(0, [], True), (54321, [], False), (54321, [0], True)]
)
def test_secrets_are_for_root_the_boxs_user_and_its_group(tmp_path, user, groups, trusted):
    if sys.platform != "linux" or os.geteuid() or os.getegid():
        pytest.skip("needs root on Linux, to be another user")
    name = f"\0{tmp_path}"
    with socket.create_server(name, family=socket.AF_UNIX) as listener:
        become = f"os.setgroups({groups}); os.setgid(54321); os.setuid({user})"
        call = f"import os, socket; {become}; socket.socket(socket.AF_UNIX).connect({name!r})"
        subprocess.run([sys.executable, "-c", call], check=True)
        with listener.accept()[0] as peer:
            assert trust.is_trusted(peer, b"", tmp_path) is trusted


def test_where_the_system_cannot_tell_a_token_in_the_state_folder_does(tmp_path, monkeypatch):
    monkeypatch.setattr(status, "ABSTRACT_NAMES", False)
    assert not trust.is_trusted(None, b"", tmp_path)
    token = trust.new_token(tmp_path)
    assert [trust.is_trusted(None, each, tmp_path) for each in (token, token[:-1], b"")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_the_server_ends_quietly_with_a_page_open(serve, capfd, how):
    needs(os.name == "posix", "signals")
    server = serve().server
    until(Page(server, "tv").hear)
    server.process.send_signal(how)
    assert (server.process.wait(30), capfd.readouterr().err) == (0, "")
