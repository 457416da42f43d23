"""A browser asks for a seat, the host's page or the keys, and a press on the box decides.

The question covers the screen without replacing it, so whatever that screen waits for still
reaches it, and so do the buttons that are not asked.
"""

from math import inf

from msgspec.structs import replace

from companion.errors import Mistake, Phrase
from companion.table.core import SURPRISE_GUARD, Table
from companion.table.grants import granted
from companion.table.match import require
from companion.table.messages import Cue
from companion.table.parts import Guard
from companion.table.web import HOST, TV, PageKind, Request
from hardware.inputs import Button

LASTS = 30.0
MOST_HOSTS = 4


def waiting(table: Table) -> tuple[Request, ...]:
    return table.web.requests if table.web else ()


def asking_since(table: Table) -> float | None:
    """Return when the question came up, or None if none is up."""
    return table.web.asking_since if table.web else None


def _with_requests(table: Table, requests: tuple[Request, ...]) -> Table:
    if table.web is None:
        return table
    since = table.web.asking_since if requests[:1] == table.web.requests[:1] else None
    return replace(table, web=replace(table.web, requests=requests, asking_since=since))


def _without(table: Table, request: Request) -> Table:
    return _with_requests(table, tuple(each for each in waiting(table) if each != request))


def shown_when_free(table: Table) -> Table:
    """Bring the question up, or put it off while the screen is busy."""
    web = table.web
    if not (web and web.requests) or table.screen.busy == (web.asking_since is None):
        return table
    if table.screen.busy:
        return replace(table, web=replace(web, asking_since=None))
    asking = replace(web, asking_since=table.now)
    return replace(table, web=asking).with_input(touched=table.now, click=None).sound(Cue.BEEP)


def due(table: Table) -> float:
    since = asking_since(table)
    return inf if since is None else since + LASTS


def _guarded(table: Table, *buttons: Button) -> Table:
    """A press that was meant for the question must not land on the screen under it."""
    return table.with_input(guard=Guard(table.now + SURPRISE_GUARD, buttons))


def withdrawn(table: Table, request: Request) -> Table:
    own = (Button(request.seat),) if request.page == "phone" else ()
    rest = _without(table, request)
    return rest if asking_since(table) is None else _guarded(rest, Button.OK, *own)


def without_requests_of(table: Table, key: str, page: PageKind) -> Table:
    for each in waiting(table):
        if each.key == key and each.page == page:
            table = withdrawn(table, each)
    return table


def with_request(table: Table, request: Request) -> Table:
    """One request at a time for each seat, so that a press can only mean one browser."""
    if request in waiting(table):
        return table
    table = without_requests_of(table, request.key, request.page)
    rivals = [each for each in waiting(table) if each.seat == request.seat]
    require(not rivals, Phrase("Another browser is asking for that. Back on the box says no."))
    return _with_requests(table, (*waiting(table), request))


def expired(table: Table) -> Table:
    return withdrawn(table, waiting(table)[0])


def _granted(table: Table, request: Request) -> Table:
    table = _without(table, request)
    if request.seat == HOST:
        hosts = (*table.memory.hosts, request.key)[-MOST_HOSTS:]
        return table.remember(hosts=hosts).sound(Cue.RIGHT)
    if request.seat == TV:
        return table.remember(tvs=(*table.memory.tvs, request.key)[-MOST_HOSTS:]).sound(Cue.RIGHT)
    try:
        return granted(table, request).sound(Cue.RIGHT)
    except Mistake:  # the phone is told that its request has ended
        return table.sound(Cue.WRONG)


def answered(table: Table, button: Button) -> Table | None:
    """Return the table after this press, or None if the press is the screen's."""
    since, requests = asking_since(table), waiting(table)
    if since is None:
        return None
    if button is Button.BACK:
        return _guarded(_with_requests(table, ()), button).sound(Cue.UNDO)
    if button is Button.OK:
        meant = table.now >= since + SURPRISE_GUARD
        return _guarded(_granted(table, requests[0]), button) if meant else table
    request = next((each for each in requests if each.seat == button.seat), None)
    return _guarded(_granted(table, request), button) if request else None
