"""The drawing boards, read back from the PDF itself."""

import re
import zlib
from base64 import a85decode

import pytest

from companion.errors import Mistake
from companion.games.balloon.deck_file import DECKS
from companion.games.balloon.drawing_boards import HEIGHT, SYMBOLS, WIDTH, drawing_boards
from companion.storage.shelf import read_file
from companion.typesetting.paper import MARGIN, PAPERS


def pages(players, paper="a4"):
    pdf = drawing_boards(players, "Our game", "Guess", paper)
    streams = re.findall(rb"stream\r?\n([!-uz\s]*~>)\s*endstream", pdf)
    return [zlib.decompress(a85decode(stream, adobe=True)).decode() for stream in streams]


def boards(page):
    """The lower left corner of each, in millimetres, and what is drawn from there."""
    found = re.findall(r"^q\n1 0 0 1 (\S+) (\S+) cm\n(.*?^Q\nQ)$", page, re.DOTALL | re.MULTILINE)
    return [(float(x), float(y), drawing) for x, y, drawing in found]


@pytest.mark.parametrize(
    ("players", "counts"), [(1, [1]), (3, [2, 1]), (4, [2, 2]), (8, [2, 2, 2, 2])]
)
def test_each_player_gets_the_same_board_two_to_a_page(players, counts):
    printed = [boards(page) for page in pages(players)]
    assert [len(page) for page in printed] == counts
    assert len({drawing for page in printed for _, _, drawing in page}) == 1


@pytest.mark.parametrize("paper", PAPERS)
def test_boards_keep_clear_of_the_edges_and_the_cut_line(paper):
    width, height = PAPERS[paper]
    (page,) = pages(2, paper)
    (left, upper, _), (_, lower, _) = boards(page)
    cut = float(re.search(r"\[2 2\] 0 d\nn \S+ (\S+) m", page)[1])
    assert cut == pytest.approx(height / 2)
    assert min(left, width - left - WIDTH, lower, height - upper - HEIGHT) >= MARGIN
    assert min(upper - cut, cut - lower - HEIGHT) >= MARGIN


def test_the_title_and_the_label_are_the_only_words():
    assert re.findall(r"\((.*?)\) Tj", pages(1)[0]) == ["Our game", "Guess"]


def test_28_different_grey_symbols_lie_on_a_square_grid():
    ((_, _, drawing),) = boards(pages(1)[0])
    symbols = re.findall(r"(\S+) (\S+) cm\n\.66 G\n(.*?)^Q", drawing, re.DOTALL | re.MULTILINE)
    assert len({outline for _, _, outline in symbols}) == 28
    assert [(float(x), float(y)) for x, y, _ in symbols] == [
        (12.75 + 25.5 * column, 102.25 - 25.5 * row) for row in range(4) for column in range(7)
    ]


def test_no_symbol_gives_away_a_word_of_our_deck():
    deck = read_file(DECKS, DECKS.built_in / "en.csv").cards
    assert {word.lower() for card in deck for word in card} & set(SYMBOLS) == set()


@pytest.mark.parametrize(
    ("players", "paper", "cure"), [(0, "a4", "ask for 1 or more"), (4, "a5", "use a4 or letter")]
)
def test_a_mistake_names_its_cure(players, paper, cure):
    with pytest.raises(Mistake, match=cure):
        drawing_boards(players, "Our game", "Guess", paper)
