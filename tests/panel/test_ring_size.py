import pytest

from companion.errors import Mistake
from companion.panel.ring_size import ring_named
from companion.panel.sizes import RINGS, Ring


@pytest.mark.parametrize("leds", RINGS)
def test_a_known_ring_goes_by_its_leds_or_its_diameters(leds):
    ring = RINGS[leds]
    assert ring_named(f" {leds} ") == ring_named(f"{ring.outer}x{ring.inner}") == ring


@pytest.mark.parametrize(
    "text", ["172.5x156", "172,5x156,0", " 172.5 X 156 ", "172,5 × 156 mm", "172.5mm*156mm"]
)
def test_a_measured_ring_may_be_spelled_in_many_ways(text):
    assert ring_named(text) == Ring(172.5, 156)


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("32", "a ring of 32 LEDs is not known; give its LEDs (12, 16, 24, 60)"),
        *(
            (text, "such as 172x156")
            for text in ("", "big", "172x", "172,156", "172x156x3", "nanxnan", "infx1", "-172x156")
        ),
        ("156x172", "comes first; give 172x156"),
        ("17.2x15.6", "0.8 mm from edge to edge"),
        ("172x172", "measure its outer and inner diameter again"),
        ("172x78", "47 mm from edge to edge"),
        ("6.2x5.7", "in mm, from 15 to 600"),
        ("1720x1560", "in mm, from 15 to 600"),
        pytest.param("9" * 400 + "x" + "9" * 400, "in mm, from 15 to 600", id="endless"),
    ],
)
def test_anything_else_gets_a_cure(text, cure):
    with pytest.raises(Mistake) as refused:
        ring_named(text)
    assert cure in str(refused.value)
