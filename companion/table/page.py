"""What the OLED says, as a value that is cheap to make and to compare."""

from collections.abc import Sequence

from msgspec import Struct

ROWS = 4
CELLS = 21

# Signs that the font draws by hand.
CURSOR, RIGHT, WRONG, BLANK, NEXT = "▶", "✓", "✗", "☐", "⍰"
GOLD, SILVER, STAR = "●", "○", "★"


class Row(Struct, frozen=True):
    text: str = ""
    right: str = ""
    cursor: bool | None = None  # None leaves no room for one
    centred: bool = False
    bold: bool = False
    cells: bool = False  # in tiny signs of one width, CELLS at most


class Page(Struct, frozen=True):
    """A heading, four rows and a hint. Big text takes the place of all above the third row."""

    heading: str = ""
    rows: Sequence[Row] = ()
    hint: str = ""
    corner: str = ""
    big: str = ""
    scroll: tuple[int, int] = (0, 1)  # which page of a list this is, and of how many
    warning: bool = False  # the hint is one

    @property
    def text(self) -> str:
        rows = [
            " ".join(filter(None, (CURSOR * bool(r.cursor), r.text, r.right))) for r in self.rows
        ]
        top = " ".join(filter(None, (self.heading, self.big, self.corner)))
        return "\n".join(filter(None, (top, *rows, self.hint)))


def centred(*lines: str) -> tuple[Row, ...]:
    return tuple(Row(line, centred=True) for line in lines)
