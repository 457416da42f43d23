"""When a page gives its connection up. All but the last test run on the browser's virtual time."""

from contextlib import closing

import pytest

from tests.web.slow_link import SlowLink

CONNECT = """async () => {
    const { connect } = await import("/static/connection.js");
    Object.assign(window, { views: 0, losses: 0 });
    window.link = connect("tv", () => views++, () => losses++);
}"""
FAKE_NETWORK = """() => {
    Object.assign(window, { sockets: [], roundTrip: 0 });
    window.fetch = (url, { signal }) => new Promise((resolve, reject) => {
        signal.onabort = reject;
        if (!roundTrip) resolve({ ok: true });
        else if (roundTrip > 0) setTimeout(resolve, roundTrip, { ok: true });
    });
    window.WebSocket = class {
        constructor() { sockets.push(this); }
        close() {}
    };
}"""
BLACK_HOLE = -1


class Link:
    def __init__(self, page):
        self.page = page

    def hears(self, **message):
        self.page.evaluate("(m) => sockets.at(-1).onmessage({ data: JSON.stringify(m) })", message)
        return self

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)
        return self

    def __getitem__(self, expression):
        return self.page.evaluate(expression)


@pytest.fixture
def link(serve, tab):
    page = tab(f"{serve().server.url}/api/games").page
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.evaluate(FAKE_NETWORK)
    page.evaluate(CONNECT)
    return Link(page).hears(table={"sand_runs": False})


def test_a_dead_connection_on_a_quick_network_is_replaced_after_three_beats(link):
    assert link.wait(400).hears().wait(1199)["losses"] == 0
    assert link.wait(2)["[losses, sockets.length]"] == [1, 2]


@pytest.mark.parametrize(
    "view", [{"table": {"sand_runs": True}}, {"table": {}, "you": {"racing": True}}], ids=str
)
def test_a_round_outlasts_a_stall_and_a_resend_but_not_a_dead_connection(link, view):
    assert link.hears(**view).wait(400 + 300 + 900).hears()["losses"] == 0
    assert link.wait(1801)["[losses, sockets.length]"] == [1, 2]


def test_a_link_that_has_stalled_is_given_longer_for_a_minute(link):
    assert link.wait(400 + 300).hears().wait(400 + 300 + 900).hears()["losses"] == 0
    for _ in range(61_000 // 490):
        link.wait(490).hears()
    assert link.wait(1201)["losses"] == 1


def test_a_long_outage_does_not_slow_the_return(link):
    link[f"roundTrip = {BLACK_HOLE}"]
    link.wait(60_000)["roundTrip = 0"]
    assert link.wait(1300)["sockets.length"] == 2


def test_a_slow_link_is_given_its_round_trip_on_top(link):
    link["roundTrip = 2800"]
    link.wait(1200 + 2800).wait(2 * 2800).hears()["losses = 0"]
    assert link.wait(1199 + 2800)["[losses, sockets.length]"] == [0, 2]


def test_a_link_with_a_delay_of_1400_ms_each_way_connects_and_stays(serve, tab):
    served = serve()
    with closing(SlowLink(served.server.port)) as slow:
        page = tab(f"{slow.url}/api/games").page
        page.evaluate("import('/static/connection.js').then(() => {})")
        slow.delay = 1.4
        page.evaluate(CONNECT)
        served.until(lambda: page.evaluate("views"))
        page.evaluate("losses = 0")
        assert page.evaluate("link.order({ do: 'reset' })") == "This page cannot do that."
        assert page.evaluate("losses") == 0
