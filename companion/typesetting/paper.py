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
_OUTLINE = 0.05  # the width of the line round a bold letter, likewise
_FILL_AND_STROKE = 2  # PDF's number for that way of drawing text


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
def font() -> str:
    """Register the box's own font with reportlab, and return its name there."""
    file = font_file()
    pdfmetrics.registerFont(TTFont(file.stem, file))
    return file.stem


def text_width(text: str, size: float, bold: bool = False) -> float:
    outlines = len(text) * _OUTLINE * size if bold else 0
    return float(pdfmetrics.stringWidth(text, font(), size)) + outlines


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
    """One line with its middle at height y, in smaller type if it is wider than `room`.

    Bold letters are outlined, in the colour of the canvas's lines.
    """
    size *= room / max(room, text_width(text, size, bold))
    left = x - text_width(text, size, bold) / 2 if centred else x
    baseline = y - CAPITALS * size / 2
    canvas.saveState()
    canvas.setFont(font(), size)
    if bold:
        outline = _OUTLINE * size
        canvas.setLineWidth(outline)
        canvas.setDash()
        canvas.drawString(left, baseline, text, _FILL_AND_STROKE, charSpace=outline)
    else:
        canvas.drawString(left, baseline, text)
    canvas.restoreState()
