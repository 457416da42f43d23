import pytest

from hardware.dial import DialDecoder
from hardware.wiring import DialSpec


def clicks(cycle, edges, apart=0.001):
    """A capital letter closes that line, and a small one opens it."""
    dial = DialDecoder(DialSpec(cycle), False, False)
    made = (dial.edge("ab".index(e.lower()), e.isupper(), n * apart) for n, e in enumerate(edges))
    return list(filter(None, made))


@pytest.mark.parametrize(
    ("cycle", "edges", "expected"),
    [
        ("full", "ABab" * 2, [1, 1]),
        ("full", "BAba", [-1]),
        ("full", "AaABbBaAabBb", [1]),  # every edge bounces
        ("full", "ABba", []),  # halfway, and back
        ("full", "ABb" + "ABab" * 2, [1, 1]),  # an edge is lost, and only its click with it
        ("half", "ABab", [1, 1]),
        ("half", "ABba", [1, -1]),
        ("half", "AaABbB", [1]),
    ],
)
def test_edges_make_clicks(cycle, edges, expected):
    assert clicks(cycle, edges) == expected


@pytest.mark.parametrize("cycle", ["full", "half"])
def test_a_spike_on_both_wires_at_once_is_no_click(cycle):
    assert clicks(cycle, "ABab", apart=10e-6) == []
