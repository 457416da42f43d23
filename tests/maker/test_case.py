"""What can be said of the case without its libraries. Its own tests are in maker/case/tests."""

import pytest

from companion.errors import Mistake
from companion.games.race.boards import BOARDS
from companion.games.race.printouts.track import _band
from companion.panel.layout import diffuser, ledge, seat_angle
from companion.panel.sizes import RINGS
from companion.widgets.seat_arcs import arcs
from maker.case import STL
from maker.case.choices import design_from


def test_the_committed_files_are_small():
    assert 0 < sum(path.stat().st_size for path in STL.glob("*.stl")) <= 5_000_000


def test_each_socket_lies_beside_its_seats_arc():
    for seat, leds in arcs(60, tuple(range(1, 9))).items():
        assert leds[0] < seat_angle(seat) / 6 < leds[-1]


@pytest.mark.parametrize(("leds", "board"), [(60, "short"), (60, "full"), (24, "short")])
def test_the_printed_track_lies_on_the_ledge(leds, board):
    band = _band(BOARDS[board], leds, 2 * diffuser(RINGS[leds])[1] + 1)
    assert band.outer <= ledge(RINGS[leds]) - 1


def chosen(*size, ring="60"):
    return design_from(ring, "2.42", "60", "30", "4", size)


def test_a_makers_own_sizes_are_taken_as_they_are_typed():
    design = chosen("Seat.Hole = 28,5 mm", "oled.height=43.5", "play=0")
    assert (design.seat.hole, design.oled.board, design.play) == (28.5, (71, 43.5), 0)


@pytest.mark.parametrize(
    ("size", "ring", "cause"),
    [
        ("seat=28", "60", "as in seat.hole=28"),
        ("seat.hole=nan", "60", "millimetres from 2 to 120"),
        ("seat.hole", "60", "millimetres from 2 to 120"),
        ("seat.hole=40", "60", "would fall through its hole"),
        ("play=0", "200x186", "the drum would be 246 mm across"),
        ("play=0", "large", "--ring"),
    ],
)
def test_sizes_that_make_no_sense_are_refused(size, ring, cause):
    with pytest.raises(Mistake, match=cause):
        chosen(size, ring=ring)
