import pytest
from playwright.sync_api import sync_playwright

from tests.web.chromium import PHONE, TV, Tab, launch
from tests.web.served import Served, until


def host_tab(night, served, tab):
    host = tab(f"{served.server.url}/host", TV, served.until)
    host.tap("Ask to be the host").shows("Now press OK on the")
    night.wait(1).press("ok").wait(1)
    return host


@pytest.fixture
def serve(night):
    """Attaches a server to the night as it is now."""
    made = []

    def attach():
        made.append(Served(night))
        return made[-1]

    yield attach
    for each in made:
        each.close()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def tab(browser):
    """Opens a page. The test fails if it logs an error, or loads anything from elsewhere."""
    tabs = []

    def open_tab(url, size=PHONE, waiting=until):
        tabs.append(Tab(browser, url, size, waiting))
        return tabs[-1]

    yield open_tab
    for each in tabs:
        each.page.context.close()
    assert [fault for each in tabs for fault in each.faults] == []
