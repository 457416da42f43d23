"""Carry out a browser's command, if it is entitled to it and the table has not moved on."""

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from companion.errors import Mistake
from companion.remote import naming, wire
from companion.remote.views import dial_settings, person_at, stamp_of
from companion.screens.preferences import with_settings_reset
from companion.table import requests
from companion.table.core import Table
from companion.table.files import GameFiles
from companion.table.match import require
from companion.table.seats import seat_of_phone, without_phone
from companion.table.web import HOST, Request, Web


class NewUploads(Struct, frozen=True):
    """The host's `wire.Uploaded`, with all uploads as they have been read since."""

    key: str
    upload: wire.Uploaded
    files: GameFiles


class Detached(Struct, frozen=True):
    """The server has gone."""


Message = wire.Address | wire.Present | wire.Order | NewUploads | Detached


def apply_command(table: Table, message: Message) -> Table:
    """Carry out the message, or raise a Mistake whose text is for whoever sent it."""
    match message:
        case wire.Address(address, code):
            return replace(table, web=replace(table.web or Web(""), address=address, code=code))
        case wire.Present(seats):
            return replace(table, web=table.web and replace(table.web, phones=seats))
        case wire.Order(_, key, command):
            assert not isinstance(command, wire.Uploaded)
            return _apply_order(table, key, command)
        case NewUploads():
            return _with_uploads(table, message)
        case Detached():  # an OK that was meant for a request must not land on the screen
            asking = requests.asking_since(table) is not None
            return replace(requests.expired(table) if asking else table, web=None)


def _apply_order(table: Table, key: str, command: wire.Command) -> Table:
    seat = seat_of_phone(table, key)
    match command:
        case wire.Ask():
            return _ask(table, Request(key, command.seat))
        case wire.Leave():
            return _leave(table, key, seat, command.host)
        case wire.Name() if seat:
            return naming.named(table, seat, command.name, by_host=False)
        case wire.Act() if seat:
            return _act(table, seat, command)
        case wire.Name() | wire.Act():
            raise Mistake(table.say("Take a seat first."))
    _require_host(table, key)
    return _apply_host_command(table, command)


def _require_host(table: Table, key: str) -> None:
    require(key in table.memory.hosts, table.say("Only the host may do that."))


def _require_current(table: Table, stamp: str) -> None:
    require(stamp and stamp == stamp_of(table), table.say("The table has moved on. Look again."))


def _withdrawn(table: Table, key: str, host: bool) -> Table:
    for each in requests.waiting(table):
        if each.key == key and (each.seat == HOST) == host:
            table = requests.withdrawn(table, each)
    return table


def _ask(table: Table, request: Request) -> Table:
    """One request at a time for each seat, so that a press can only mean one browser."""
    key, seat = request.key, request.seat
    own = seat_of_phone(table, key)
    has_it = key in table.memory.hosts if seat == HOST else seat == own
    if has_it or request in requests.waiting(table):
        return table
    peeking = own and person_at(table, own) and person_at(table, seat) and not table.game.state.over
    require(not peeking, table.say("That is another player's seat. Sign out first."))
    rivals = [each for each in requests.waiting(table) if each.seat == seat]
    require(not rivals, table.say("Another browser is asking for that. Back on the box says no."))
    table = _withdrawn(table, key, seat == HOST)
    return requests.with_requests(table, (*requests.waiting(table), request))


def _leave(table: Table, key: str, seat: int | None, host: bool) -> Table:
    if (rest := _withdrawn(table, key, host)) is not table:
        return rest
    if host:
        return table.remember(hosts=tuple(each for each in table.memory.hosts if each != key))
    return without_phone(table, seat) if seat else table


def _act(table: Table, seat: int, act: wire.Act) -> Table:
    _require_current(table, act.stamp)
    player = person_at(table, seat)
    action = player and table.screen.commands(table, player).get(act.name)
    if not action:
        raise Mistake(table.say("You cannot do that now."))
    return action(table.with_input(touched=table.now))


def _apply_host_command(table: Table, command: wire.HostCommand) -> Table:
    match command:
        case wire.Reseat(seat, name):
            return naming.named(table, seat, name, by_host=True)
        case wire.Swap(seats):
            return naming.swapped(table, *seats)
        case wire.Unseat(seat):
            return without_phone(table, seat)
        case wire.Set(key, value):
            naming.require_free(table)
            return _set(table, key, value)
        case wire.Reset():
            naming.require_free(table)
            return with_settings_reset(table)
        case wire.Amend():
            return _amend(table, command)


def _set(table: Table, key: str, value: object) -> Table:
    """Change a setting, but only to a value that the dial could choose."""
    settings = (item.setting for item in dial_settings(table))
    values = next((each.names for each in settings if each and each.key == key), {})
    require(value in values, table.say("You cannot do that now."))
    require(
        key not in table.config.flags,
        table.say("It was given as a flag when the program was started."),
    )
    return table.set(key, next(each for each in values if each == value))


def _amend(table: Table, amend: wire.Amend) -> Table:
    naming.require_free(table)
    _require_current(table, amend.stamp)
    game = table.games[table.game.setup.game]
    if game.browser is None or game.browser.amend is None:
        raise Mistake(table.say("You cannot do that now."))
    try:
        move = convert(amend.move, game.moves)
    except ValidationError as error:
        raise Mistake(str(error)) from error
    return game.browser.amend(table.with_input(touched=table.now), move)


def _with_uploads(table: Table, new: NewUploads) -> Table:
    """A file that has just come is chosen, and one that has gone is chosen no longer."""
    _require_host(table, new.key)
    upload = new.upload
    table = replace(table, library=replace(table.library, uploads=new.files))
    for game in table.games:
        for kind in (k for k in game.files if k.folder == upload.folder and k.setting):
            setting, changes = f"{game.name}.{kind.setting}", table.memory.changes
            if upload.name in table.files(kind):
                table = table.set(setting, upload.name)
            elif changes.get(setting) == upload.name:
                table = table.with_changes({k: to for k, to in changes.items() if k != setting})
    return table
