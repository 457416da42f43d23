from itertools import combinations

import pytest

from companion.widgets.seat_arcs import arcs


@pytest.mark.parametrize("leds", [12, 13, 16, 24, 60, 160])
def test_any_seats_get_equal_arcs_of_their_own_in_clockwise_order(leds):
    for seats in (each for count in range(1, 9) for each in combinations(range(1, 9), count)):
        found = arcs(leds, seats)
        assert arcs(leds, seats[1:] + seats[:1]) == found  # whoever begins
        lengths = [len(arc) for arc in found.values()]
        assert 1 <= min(lengths) >= max(lengths) - 1
        round = [(led - found[seats[0]][0]) % leds for seat in seats for led in found[seat]]
        assert round == sorted(set(round))


def test_seats_that_are_spread_round_the_box_have_their_arcs_on_their_own_side():
    assert [arc[0] for arc in arcs(24, (2, 4, 6, 8)).values()] == [3, 9, 15, 21]
