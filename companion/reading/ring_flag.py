"""Read `--ring`, which the drilling template and the printed case both take."""

from companion.errors import Mistake
from hardware.ring_size import ring_named
from hardware.sizes import Ring


def ring_from_flag(text: str) -> Ring:
    try:
        return ring_named(text)
    except ValueError as error:
        raise Mistake(f"--ring: {error}") from error
