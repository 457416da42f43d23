"""What the box shows while a browser asks to be let in."""

from collections.abc import Mapping, Sequence

from companion.table.core import Table
from companion.table.grants import playing_seats
from companion.table.match import SEAT_NUMBERS
from companion.table.memory import Person
from companion.table.page import ROWS, Page, Row, centred, in_columns
from companion.table.requests import waiting
from companion.table.scene import Scene
from companion.table.seats import is_known
from companion.table.web import HOST, TV, Request
from companion.typesetting.picture import wrapped
from companion.widgets import lights
from companion.widgets.display_names import display_name
from companion.widgets.seat_arcs import blink, paint_seats, seat_colour
from hardware.inputs import Button
from hardware.parts import Colour


def _claims(table: Table, request: Request) -> bool:
    """Say whether the phone wants to be a player, or somebody whom the box knows."""
    known = request.seat in playing_seats(table) or is_known(table, request.name)
    return bool(request.name) and known


def request_page(scene: Scene) -> Page:
    say, asked = scene.say, [each.seat for each in waiting(scene.table)]
    hint = scene.hint(ok=say("OK: yes"), back=say("Back: no"))
    if asked[0] == HOST:
        text = say("A browser asks to be the host. It could change names, games and settings.")
        return Page(say("Let it in?"), centred(*wrapped(text)), hint)
    if asked[0] == TV:
        text = say("A TV asks to work the box with its keys, and to let phones in.")
        return Page(say("Let it in?"), centred(*wrapped(text)), hint)
    table, seats = scene.table, [seat for seat in asked if seat in SEAT_NUMBERS]
    names = {
        each.seat: display_name(table, each.name) for each in waiting(table) if _claims(table, each)
    }
    # Where phones are buttons, the seat's may be one, and a phone never answers.
    has_a_wire = table.has(Button(seats[0])) and not table.settings.table.phone_buttons
    how = say("Yours? Press your button.") if has_a_wire else ""
    if len(seats) > 1:
        return _several_phones(scene, seats, names, how, hint)
    if names:
        whose = Row(say("{name}: yours?", name=names[seats[0]]), centred=True, bold=True)
        warning = centred(say("It will see your secrets."), how)
        where = "" if seats[0] in playing_seats(table) else say("seat {seat}", seat=seats[0])
        return Page(say("A phone asks"), (whose, *warning), hint, where, warning=True)
    first = waiting(table)[0]
    who = display_name(table, first.name or table.memory.people.get(first.key, Person()).name)
    wanted = Row(say("for seat {n}", n=seats[0]), centred=True, bold=True)
    return Page(say("A phone asks"), (Row(who, centred=True), wanted, Row(how, centred=True)), hint)


def _several_phones(
    scene: Scene, seats: Sequence[int], names: Mapping[int, str], how: str, hint: str
) -> Page:
    """List every seat, and warn if a player's is among them: in the heading, if no row is left."""
    say = scene.say
    warning = say("Phones see your secrets.") if names else ""
    notes = centred(*filter(None, (warning, how)))
    rows = [Row(names.get(s) or say("Seat {n}", n=s), cursor=s == seats[0]) for s in seats]
    listed = in_columns(rows, ROWS - len(notes))
    heading = warning if warning and len(listed) == ROWS else say("Phones ask")
    return Page(heading, (*listed, *notes)[:ROWS], hint, warning=bool(warning))


def request_ring(scene: Scene) -> list[Colour]:
    """The arcs of the seats that are asked for blink."""
    table, seats = scene.table, [each.seat for each in waiting(scene.table) if each.page == "phone"]
    match = table.match_in_play
    places = match.state.seating if match and {*seats} <= {*match.state.seating} else SEAT_NUMBERS
    looks = {seat: seat_colour(seat) for seat in seats} if blink(scene) else {}
    return paint_seats([lights.dimmed(lights.SILVER, 0.1)] * scene.leds, places, looks)
