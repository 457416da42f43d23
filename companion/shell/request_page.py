"""What the box shows while a browser asks to be let in."""

from companion.table.match import SEAT_NUMBERS
from companion.table.page import ROWS, Page, Row, centred, in_columns
from companion.table.requests import waiting
from companion.table.scene import Scene
from companion.table.web import HOST
from companion.typesetting.picture import wrapped
from companion.widgets import lights
from companion.widgets.display_names import display_name
from companion.widgets.seat_arcs import blink, paint_seats, seat_colour
from hardware.inputs import Button
from hardware.parts import Colour


def request_page(scene: Scene) -> Page:
    say, seats = scene.say, [each.seat for each in waiting(scene.table)]
    hint = scene.hint(ok=say("OK: yes"), back=say("Back: no"))
    if seats[0] == HOST:
        text = say("A browser asks to be the host. It could change names, games and settings.")
        return Page(say("Let it in?"), centred(*wrapped(text)), hint)
    how = say("Yours? Press your button.") if scene.table.is_wired(Button(seats[0])) else ""
    match = scene.table.match_in_play
    seating = match.state.seating if match else {}
    names = {seat: display_name(scene.table, name) for seat, name in seating.items()}
    rows = [
        Row(names.get(seat) or say("Seat {n}", n=seat), cursor=seat == seats[0])
        for seat in seats
        if seat != HOST
    ]
    if len(rows) == 1 and seats[0] in names:
        whose = Row(say("{name}: yours?", name=names[seats[0]]), centred=True, bold=True)
        warning = centred(say("It will see your secrets."), how)
        return Page(say("A phone asks"), (whose, *warning), hint, warning=True)
    if len(rows) == 1:
        wanted = Row(say("for seat {n}", n=seats[0]), centred=True, bold=True)
        return Page(say("A phone asks"), (Row(), wanted, Row(how, centred=True)), hint)
    return Page(say("Phones ask"), (*in_columns(rows, ROWS - 1), *centred(how))[:ROWS], hint)


def request_ring(scene: Scene) -> list[Colour]:
    """The arcs of the seats that are asked for blink."""
    table, seats = scene.table, [each.seat for each in waiting(scene.table) if each.seat != HOST]
    match = table.match_in_play
    places = match.state.seating if match and {*seats} <= {*match.state.seating} else SEAT_NUMBERS
    looks = {seat: seat_colour(seat) for seat in seats} if blink(scene) else {}
    return paint_seats([lights.dimmed(lights.SILVER, 0.1)] * scene.leds, places, looks)
