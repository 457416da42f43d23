"""Read a ring's size as a maker gives it: by its LEDs, or as measured."""

import re

from companion.errors import Mistake
from companion.panel.sizes import RINGS, Ring

SMALLEST_INNER, LARGEST_OUTER = 15.0, 600.0
NARROWEST, WIDEST = 2.0, 30.0  # from the inner edge to the outer; the smallest WS2812 is 2 mm wide

_LENGTH = r"([0-9]+(?:[.,][0-9]+)?)\s*(?:mm)?"
_MEASURED = re.compile(rf"{_LENGTH}\s*[x×*]\s*{_LENGTH}", re.IGNORECASE)
_HOW = (
    f"give its LEDs ({', '.join(map(str, RINGS))}), "
    "or its outer and inner diameter in mm, such as 172x156"
)


def ring_named(text: str) -> Ring:
    """Read "60", "172x156" or "65,5 x 52,3 mm". A Mistake names the cause and the cure."""
    text = text.strip()
    known = {str(leds): ring for leds, ring in RINGS.items()}
    if text in known:
        return known[text]
    if re.fullmatch("[0-9]+", text):
        raise Mistake(f"the size of a ring of {text} LEDs is not known; {_HOW}")
    measured = _MEASURED.fullmatch(text)
    if not measured:
        raise Mistake(f"{text!r} is not the size of a ring; {_HOW}")
    outer, inner = (float(length.replace(",", ".")) for length in measured.groups())
    if min(outer, inner) < SMALLEST_INNER or max(outer, inner) > LARGEST_OUTER:
        raise Mistake(
            f"a ring cannot measure {outer:g}x{inner:g}; "
            f"give both diameters in mm, from {SMALLEST_INNER:g} to {LARGEST_OUTER:g}"
        )
    if outer < inner:
        raise Mistake(f"a ring's outer diameter comes first; give {inner:g}x{outer:g}")
    width = round((outer - inner) / 2, 3)
    if not NARROWEST <= width <= WIDEST:
        raise Mistake(
            f"a ring of {outer:g}x{inner:g} would be {width:g} mm from edge to edge, not "
            f"{NARROWEST:g} to {WIDEST:g}; measure its outer and inner diameter again"
        )
    return Ring(outer, inner)
