"""What the pages ask of a phone or a TV."""

import pytest

from tests.web.conftest import host_tab

WAKE_LOCK = """window.locks = [];
    navigator.wakeLock.request = async () => {
        if (window.refusing) throw new DOMException("", "NotAllowedError");
        return locks[locks.push(new EventTarget()) - 1];
    };"""
RELEASE = "locks.at(-1).dispatchEvent(new Event('release'))"
SHOW = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def opened(serve, tab):
    def after(script, path):
        served = serve()
        each = tab(served.server.url + path, waiting=served.until)
        each.page.add_init_script(script)
        each.page.reload()
        return each.shows("Ann").page

    return after


@pytest.mark.parametrize("path", ["/", "/tv"])
def test_a_page_holds_one_wake_lock_and_asks_again_when_it_is_shown(opened, path):
    page = opened(WAKE_LOCK, path)
    page.evaluate(SHOW)
    assert page.evaluate("locks.length") == 1
    page.evaluate(f"{RELEASE}; {SHOW}")
    assert page.evaluate("locks.length") == 2


def test_a_refused_wake_lock_is_asked_for_again_at_a_tap(opened):
    page = opened(f"{WAKE_LOCK} window.refusing = true;", "/")
    page.evaluate("refusing = false")
    page.click("h1")
    assert page.evaluate("locks.length") == 1


def test_a_page_works_where_there_is_no_wake_lock(opened):
    page = opened("delete Navigator.prototype.wakeLock", "/")
    assert page.inner_text("#away") == ""


def test_no_file_picker_greys_out_a_file(night, serve, tab):
    page = host_tab(night, serve(), tab).shows("Upload a file").page
    assert set(page.locator("[type=file]").evaluate_all("(all) => all.map((e) => e.accept)")) == {
        ""
    }
