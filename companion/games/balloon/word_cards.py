"""A deck's cards on paper, to cut out."""

from collections.abc import Callable, Sequence

from reportlab.pdfgen.canvas import Canvas

from companion.games.balloon.deck import Deck, WordCard
from companion.typesetting.paper import begin_page, new_canvas, paper_size, text_width, write

ACROSS, DOWN = 3, 7
CARDS_A_PAGE = ACROSS * DOWN
WIDTH, HEIGHT = 64.0, 37.0
_PADDING = 4.0
_ROOM = WIDTH - 2 * _PADDING
_TYPE = 5.0
_GREY = 0.35


def word_cards(
    deck: Deck, count: int, title: str, points: Callable[[int], str], paper: str
) -> bytes:
    """The PDF of the deck's first cards. Neighbours share an edge, so one cut parts them."""
    width, height = paper_size(paper)
    left, top = (width - ACROSS * WIDTH) / 2, (height + DOWN * HEIGHT) / 2
    canvas, cards = new_canvas(paper, title), deck.cards[:count]
    for first in range(0, len(cards), CARDS_A_PAGE):
        begin_page(canvas)
        page = cards[first : first + CARDS_A_PAGE]
        for place, card in enumerate(page):
            row, column = divmod(place, ACROSS)
            canvas.saveState()
            canvas.translate(left + column * WIDTH, top - (row + 1) * HEIGHT)
            _draw_card(canvas, card, [points(value) for value in deck.values_of(card)])
            canvas.restoreState()
        canvas.showPage()
    return bytes(canvas.getpdfdata())


def _draw_card(canvas: Canvas, card: WordCard, worth: Sequence[str]) -> None:
    canvas.rect(0, 0, WIDTH, HEIGHT)
    canvas.setStrokeGray(0.8)
    canvas.line(WIDTH * 0.4, HEIGHT / 2, WIDTH * 0.6, HEIGHT / 2)
    canvas.setStrokeGray(0)
    for bottom, word, points in zip((HEIGHT / 2, 0.5), card, worth, strict=True):
        canvas.setFillGray(0)
        lines = _lines(word)
        size = _TYPE if len(lines) == 1 else 3.6
        for y, line in zip((10.5,) if len(lines) == 1 else (13.2, 8.8), lines, strict=True):
            write(canvas, WIDTH / 2, bottom + y, line, size, room=_ROOM, bold=True, centred=True)
        canvas.setFillGray(_GREY)
        write(canvas, WIDTH / 2, bottom + 4.2, points, 3, room=_ROOM, centred=True)


def _lines(word: str) -> tuple[str, ...]:
    """A phrase that would come out small is broken at the space nearest to its middle."""
    spaces = [at for at, letter in enumerate(word) if letter == " "]
    if not spaces or text_width(word, _TYPE, bold=True) < 1.3 * _ROOM:
        return (word,)
    at = min(spaces, key=lambda at: abs(2 * at - len(word)))
    return word[:at], word[at + 1 :]
