"""Why the box did not start, for a maker who has no terminal."""

from companion.errors import Mistake
from companion.table.page import ROWS, Page, Row
from companion.typesetting.picture import wrapped
from hardware.errors import HardwareError


def complaint(error: Mistake | HardwareError) -> Page:
    heading, text = "Cannot start", str(error)
    if isinstance(error, Mistake) and error.file:
        heading, text = error.file.name, error.problem
    lines = wrapped(text)
    return Page(heading, tuple(map(Row, lines[:ROWS])), " ".join(lines[ROWS:]))
