"""What every printed sheet shares: paper sizes, type and a canvas measured in millimetres."""

from functools import cache

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from companion.errors import Mistake
from companion.typesetting.font import font_file

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 8.0  # home printers leave up to a quarter of an inch blank
CAPITALS = 0.73  # their height in DejaVu Sans, as a share of the type size


def paper_size(paper: str) -> tuple[float, float]:
    if paper not in PAPERS:
        raise Mistake(f"there is no paper called {paper!r}; use {' or '.join(PAPERS)}")
    return PAPERS[paper]


def new_canvas(paper: str, title: str) -> Canvas:
    """The same drawing gives the same bytes, and asks to be printed at its true size."""
    width, height = paper_size(paper)
    canvas = Canvas(None, (width * mm, height * mm), invariant=True, initialFontName=font())
    canvas.setTitle(title)
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def begin_page(canvas: Canvas) -> None:
    """From here to `showPage`, lengths and type sizes are millimetres from the lower left."""
    canvas.scale(mm, mm)
    canvas.setLineWidth(0.25)
    canvas.setLineJoin(1)


@cache
def font(bold: bool = False) -> str:
    """Register the box's own font with reportlab, and return its name there."""
    file = font_file(bold)
    pdfmetrics.registerFont(TTFont(file.stem, file))
    return file.stem


def text_width(text: str, size: float, bold: bool = False) -> float:
    return float(pdfmetrics.stringWidth(text, font(bold), size))


def write(
    canvas: Canvas,
    x: float,
    y: float,
    text: str,
    size: float,
    *,
    room: float,
    bold: bool = False,
    centred: bool = False,
) -> None:
    """One line with its middle at height y, in smaller type if it is wider than `room`."""
    size *= room / max(room, text_width(text, size, bold))
    canvas.setFont(font(bold), size)
    draw = canvas.drawCentredString if centred else canvas.drawString
    draw(x, y - CAPITALS * size / 2, text)
