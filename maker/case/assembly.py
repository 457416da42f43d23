"""The box put together: every piece in its place, and the room that hands and tools need."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

from build123d import Part, Pos, Rot
from manifold3d import Manifold
from msgspec import Struct

from companion.panel.layout import Point, hood_screw, pod_radius, polar, seat_angle
from companion.panel.sizes import Control
from maker.case import bought
from maker.case import design as d
from maker.case.design import Design, pod_height, round_the_rim
from maker.case.drum import base_screws, card_window
from maker.case.meshes import body
from maker.case.pods import CABLE, pod_screws
from maker.case.prints import Print
from maker.case.solids import block, outward, rod

_FINGERS = 5.0  # round a nut or a plug
_DRIVER = 7.0, 60.0  # a screwdriver's thickness, and the length of its blade


class Kind(Enum):
    PRINTED = auto()
    BOARD = auto()  # which a slam must not reach
    FOOT = auto()
    SCREW = auto()
    OTHER = auto()


class Piece(Struct, frozen=True):
    name: str
    body: Manifold
    kind: Kind = Kind.OTHER
    on_a_base: bool = False  # so it is out of the way while the inside is worked on


class Room(Struct, frozen=True):
    """It must be empty, but for the piece that it is for."""

    name: str
    body: Manifold
    inside: bool = False  # it is needed only while the bases are off


class Screw(Struct, frozen=True):
    name: str
    length: int
    place: Callable[[Part], Part]  # takes a solid from the frame of `bought.screw` into the box
    inside: bool


class Housing(Struct, frozen=True):
    """A wing or a pod, where it stands."""

    name: str
    part: str
    button: Control
    height: float
    at: Point
    turn: float = 0

    def placed(self, body: Manifold, z: float = 0) -> Manifold:
        return body.rotate((0, 0, self.turn)).translate((*self.at, z))


def housings(design: Design, pods: tuple[int, ...]) -> list[Housing]:
    layout, height, seat = design.layout, design.height, design.seat
    away = layout.radius + 100 + pod_radius(seat)
    return [
        Housing("gold", "wing", design.middle, height, layout.gold_at, 180),
        Housing("silver", "wing", design.middle, height, layout.silver_at),
        *(
            Housing(f"seat {n}", "pod", seat, pod_height(seat), polar(away, angle), 90 - angle)
            for n, angle in ((n, seat_angle(n)) for n in pods)
        ),
    ]


def _moved(solid: Part, at: Point, z: float, turn: float = 0, about: Point = (0, 0)) -> Part:
    return Pos(*about) * Rot(0, 0, turn) * Pos(*at, z) * solid


def _through_the_wall(solid: Part, design: Design, angle: float, z: float) -> Part:
    return outward(Pos(0, 0, design.layout.radius - d.WALL - 0.05) * solid, angle, z)


def screws_of(design: Design, pods: tuple[int, ...] = (1,)) -> Iterator[Screw]:
    height, (x, y) = design.height, design.layout.oled_at
    for at in base_screws(design):
        yield Screw("base screw", 10, partial(_moved, at=at, z=-d.BASE), False)
    for at in design.diffuser_screws:
        yield Screw("diffuser screw", 8, partial(_moved, at=at, z=height - d.TOP), True)
    for at in ((x + side * hood_screw(design.oled), y) for side in (-1, 1)):
        yield Screw("hood screw", 16, partial(_moved, at=at, z=height - d.CLAMP_DEPTH), True)
    for angle, z in ((angle, z) for angle in (90, 270) for z in design.wing_screw_heights):
        place = partial(_through_the_wall, design=design, angle=angle, z=z)
        yield Screw("wing screw", 10, place, True)
    for each in housings(design, pods):
        for at in pod_screws(each.button):
            place = partial(_moved, at=at, z=-d.BASE, turn=each.turn, about=each.at)
            yield Screw(f"{each.name} base screw", 10, place, False)


def _feet(radius: float, angles: tuple[int, ...]) -> list[Manifold]:
    places = round_the_rim(radius, angles, d.FOOT / 2)
    return [body(rod(d.FOOT, -d.BASE - d.FOOT_HEIGHT, -d.BASE, at)) for at in places]


def _in_the_wall(design: Design, solid: Part, seat: int) -> Manifold:
    at_the_face = Pos(0, 0, design.layout.radius) * solid
    return body(outward(at_the_face, seat_angle(seat), design.socket_height))


def _drum_pieces(design: Design, prints: dict[str, Print]) -> Iterator[Piece]:
    layout, height = design.layout, design.height
    for name in ("drum", "drum-base", "diffuser", "hood", "clamp"):
        yield Piece(name, prints[name].body, Kind.PRINTED, name == "drum-base")
    yield from (Piece("foot", each, Kind.FOOT, True) for each in _feet(layout.radius, d.DRUM_FEET))
    yield Piece("Pi", body(bought.pi(design)), Kind.BOARD, True)
    yield Piece("soldered board", body(bought.hat(design)), Kind.BOARD, True)
    yield from (Piece("spacer", body(each), on_a_base=True) for each in bought.spacers(design))
    yield Piece("ring", body(_moved(bought.ring(design), layout.ring_at, height)), Kind.BOARD)
    yield Piece("OLED", body(_moved(bought.oled(design.oled), layout.oled_at, height)), Kind.BOARD)
    along_the_wall = 90 * (abs(layout.dial_at[0]) > abs(layout.dial_at[1]))
    dial = _moved(bought.dial(design.dial), (0, 0), height, along_the_wall, layout.dial_at)
    yield Piece("dial", body(dial), Kind.BOARD)
    yield Piece("Back", body(_moved(bought.button(design.back), layout.back_at, height)))
    for seat in range(1, 9):
        yield Piece(f"socket {seat}", _in_the_wall(design, bought.jack(design.jack), seat))


def pieces_of(
    design: Design, prints: dict[str, Print], pods: tuple[int, ...] = (1,)
) -> list[Piece]:
    """With the pods of these seats beside it."""
    pieces = list(_drum_pieces(design, prints))
    for each in housings(design, pods):
        name, feet = each.name, _feet(pod_radius(each.button), d.POD_FEET)
        pieces += [
            Piece(f"{name} {each.part}", each.placed(prints[each.part].body), Kind.PRINTED),
            Piece(
                f"{name} base", each.placed(prints[f"{each.part}-base"].body), Kind.PRINTED, True
            ),
            Piece(name, each.placed(body(bought.button(each.button)), each.height)),
            *(Piece("foot", each.placed(foot), Kind.FOOT, True) for foot in feet),
        ]
    for screw in screws_of(design, pods):
        model = body(screw.place(bought.screw(screw.length)))
        pieces.append(Piece(screw.name, model, Kind.SCREW, not screw.inside))
    return pieces


def rooms_of(design: Design) -> Iterator[Room]:
    layout, (thick, long) = design.layout, bought.JACK_PLUG
    for screw in screws_of(design):
        driver = rod(_DRIVER[0], -2.5 - _DRIVER[1], -2.5)
        yield Room(screw.name, body(screw.place(driver)), screw.inside)
    below_the_deck = 0, design.height - d.TOP - 0.1
    yield Room(
        "Back", body(rod(design.back.nut + 2 * _FINGERS, *below_the_deck, layout.back_at)), True
    )
    above_the_deck = design.height + 0.1, design.height + 60
    yield Room("dial", body(rod(design.dial.bezel + 2 * _FINGERS, *above_the_deck, layout.dial_at)))
    for each in housings(design, (1,)):
        fingers = rod(each.button.nut + 2 * _FINGERS, 0, each.height - d.TOP - 0.1)
        yield Room(each.name, each.placed(body(fingers)), True)
        if each.part == "pod":
            radius = pod_radius(each.button)
            cable = block((30, CABLE - 1), 0.1, CABLE - 0.9, (-radius, 0))
            yield Room("pod's cable", each.placed(body(cable)))
    for seat in range(1, 9):
        plug = rod(thick + 2 * _FINGERS, 0.1, long + 20)
        yield Room(f"socket {seat}", _in_the_wall(design, plug, seat))
    (x, y), (width, tall), socket = design.power_socket, d.POWER_PLUG, d.POST + d.PCB + 1.6
    plug = block((width, 90), socket - tall / 2, socket + tall / 2, (x, y + 45.5))
    yield Room("power plug", body(plug))
    yield Room("SD card", body(card_window(design, -30, d.POST + 4)))
