"""Word lists as people keep them."""

import re
from pathlib import Path
from time import process_time

import pytest

from companion.errors import Mistake
from companion.games.balloon.deck_file import DECKS
from companion.games.balloon.word_lists.shapes import deck_from
from companion.reading.text import MEGABYTE
from companion.storage.game_files import read_file

FLAT = "sock 1, mug 1 | glacier 1, ice cream 1"
LEVELLED = "sock 1, glacier 2 | mug 1, ice cream 2"
LINES = "sock\nmug\nglacier\nice cream\n"
RUN = "sock, mug, glacier, ice cream\n"
ROWS = "sock,easy\nglacier,hard\nmug,easy\nice cream,medium\n"
GRADES = "sock,1\nglacier,3\nmug,1\nice cream,2\n"
TWO_COLUMNS = "sock,mug\nglacier,ice cream\n"

WITHOUT_LEVELS = {
    "a word a line": LINES,
    "blank lines": "\n" + LINES.replace("\n", "\n\n"),
    "a gap after the first word": LINES.replace("\n", "\n\n", 1),
    "numbered": "1. sock\n2) mug\n3.glacier\n4 - ice cream\n",
    "numbered with tabs": "1\tsock\n2\tmug\n3\tglacier\n4\tice cream\n",
    "bullets under a title": "Party\n- sock\n* mug\n•\tglacier\n• ice cream\n",
    "comments": "# by Jana, in May\nsock # warm\nmug\n// cold\n#more\nglacier\nice cream\n",
    "a title": "Pictionary words\n" + LINES,
    "a title of two lines": "Game night\nby Jana and Ben\n\n" + LINES,
    "a title of one word": "Party\n\n" + LINES,
    "an underlined title": "party\n=====\n" + LINES,
    "categories": "Home:\nsock\nmug\n\n[Cold]\nglacier\n## Food\nice cream\n",
    "bare categories": "Home\nsock\nmug\n\nCold\nglacier\nice cream\n",
    "trailing delimiters": LINES.replace("\n", ";;\n"),
    "trailing commas and quotes": '"sock",\n"mug",\n"glacier",\n"ice cream"\n',
    "duplicates": LINES + "Sock\nmug\n",
    "a Markdown fence": f"```csv\nword\n{LINES}```\n",
    "one line": RUN,
    "one line without blanks": "sock,mug,glacier,ice cream,",
    "one line with a full stop": RUN.replace("\n", "."),
    "one line of semicolons": RUN.replace(",", ";"),
    "one line under a title": "Party\n" + RUN,
    "one line under a title with a comma": "Our words, May\n\n" + RUN,
    "wrapped": "sock, mug,\nglacier, ice cream\n",
    "wrapped without a comma": "sock, mug, glacier\nice cream\n",
    "wrapped in a phrase": "sock,\nmug,\nglacier, ice\ncream, sock\n",
    "runs with labels": "Home: sock, mug\nCold: glacier, ice cream\n",
    "a headed column": "Word\n" + LINES,
    "a headed column under a title": "Game night\n\nBegriffe\n" + LINES,
    "an index": ",word\n0,sock\n1,mug\n2,glacier\n3,ice cream\n",
    "ids": "1,sock\n2,mug\n3,glacier\n4,ice cream\n",
    "ids under unknown headings": "pos,mot\n1,sock\n2,mug\n3,glacier\n4,ice cream\n",
    "other columns": "id,category,word\n1,a,sock\n2,b,mug\n3,c,glacier\n4,d,ice cream\n",
    "an unknown column": "word,room\nsock,a\nmug,b\nglacier,c\nice cream,d\n",
    "an empty level column": "word,level\n" + LINES.replace("\n", ",\n"),
    "categories without a header": "home,sock\nhome,mug\ncold,glacier\ncold,ice cream\n",
    "easy,hard above a word a line": "easy,hard\n" + LINES,
    "easy,hard above a headed column": "easy,hard\nword\n" + LINES,
    "easy,hard above one line": "easy,hard\n" + RUN,
    "easy,hard above a wrapped run": "easy,hard\nsock, mug, glacier,\nice cream\n",
    "easy,hard above ids": "easy,hard\n1,sock\n2,mug\n3,glacier\n4,ice cream\n",
    "easy,hard above categories": "easy,hard\nword,category\n" + LINES.replace("\n", ",a\n"),
}
WITH_LEVELS = {
    "a header": "word,level\n" + ROWS,
    "no header": ROWS,
    "no header, under a title": "Game night, May\n\n" + ROWS,
    "a repeated header": "word,level\n" + ROWS.replace("mug", "Word,Level\nmug"),
    "an unknown word column": "mot,difficulty\n" + ROWS,
    "an unknown level column": "word,category\n" + ROWS,
    "unknown headings": "mot,niv\n" + ROWS,
    "a comment": "# Jana's, from May\nword,level\n# more\n" + ROWS,
    "numbers": "word,points\n" + GRADES,
    "numbers without a header": GRADES,
    "German": "Nr.;Stufe;Begriff;\n1;leicht;sock;\n2;schwer;glacier;\n3;Leicht;mug;\n"
    "4;sehr schwer;ice cream;\n",
    "tabs": ROWS.replace(",", "\t"),
    "ids and categories": "1,a,sock,easy\n2,b,glacier,hard\n3,a,mug,easy\n4,b,ice cream,hard\n",
    "a Markdown table": "| word | level |\n|---|---|\n" + re.sub("(.*),(.*)", r"| \1 | \2 |", ROWS),
    "sections": "Easy:\nsock\nmug\n\nHard:\nglacier\nice cream\n",
    "bare sections": "Party\nEASY\nsock\nmug\nMEDIUM\nglacier\nREALLY HARD\nice cream\n",
    "Markdown sections": "# Party\n## Easy words (2)\n1. sock\n2. mug\n**Hard**\n1. glacier\n"
    "2. ice cream\n",
    "sections of runs": "Leicht: sock, mug\nSchwer: glacier,\nice cream\n",
    "bare sections of runs": "Easy\nsock, mug\n\nHard\nglacier, ice cream\n",
    "levels in brackets": re.sub(",(.*)", r" (\1)", ROWS),
    "levels after a dash": ROWS.replace(",", " - "),
    "levels after a colon": GRADES.replace(",", ": "),
    "easy and medium columns": "easy,medium\nsock,glacier\nmug,ice cream\n",
    "three columns": "Easy,Medium,Hard\nsock,,glacier\nmug,ice cream,\n",
    "easy,hard above the header": "easy,hard\nword,level\n" + ROWS,
    "easy,hard in place of the header": "easy,hard\n" + ROWS,
    "easy,hard above numbers": "easy,hard\n" + GRADES,
    "easy,hard above semicolons": "easy,hard\nword;level\n" + ROWS.replace(",", ";"),
    "easy,hard above sections": "easy,hard\nEasy: sock, mug\nHard: glacier, ice cream\n",
}


def shown(deck):
    return " | ".join(
        ", ".join(f"{word} {value}" for word, value in zip(card, deck.values_of(card), strict=True))
        for card in deck.cards
    )


@pytest.mark.parametrize("shape", WITHOUT_LEVELS)
def test_without_levels_every_word_is_worth_1(shape):
    assert shown(deck_from(WITHOUT_LEVELS[shape])) == FLAT


@pytest.mark.parametrize("shape", WITH_LEVELS)
def test_with_levels_an_easy_word_goes_with_a_harder_one(shape):
    assert shown(deck_from(WITH_LEVELS[shape])) == LEVELLED


@pytest.mark.parametrize(
    ("name", "cards"),
    [("a-word-a-line.txt", FLAT), ("one-line.txt", FLAT), ("word-and-level.csv", LEVELLED)],
)
def test_the_three_commonest_files_give_two_cards(name, cards):
    deck = read_file(DECKS, Path(__file__).with_name("word_lists") / name)
    assert shown(deck) == cards.replace("ice cream", "orchestra")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("sock\neasy\nhard\nmug\n", "sock 1, easy 1 | hard 1, mug 1"),
        ("easy\nsock\nmug\nowl\n", "easy 1, sock 1 | mug 1, owl 1"),
        ("word\neasy\nsock\nhard\nmug\n", "easy 1, sock 1 | hard 1, mug 1"),
        ("sock, easy, hard, word", "sock 1, easy 1 | hard 1, word 1"),
        ("word,level\nmug,1\neasy,hard\nsock,1\nowl,2\n", "mug 1, easy 2 | sock 1, owl 2"),
        ("sock,easy\nowl,hard\nhard,easy\neasy,hard\n", "sock 1, owl 2 | hard 1, easy 2"),
        ("Easy:\neasy\nhard\nHard:\nowl\nkite\n", "easy 1, owl 2 | hard 1, kite 2"),
        (
            "easy,hard\nword,owl\nsun,medium\nmug,bee\n",
            "word 1, owl 2 | sun 1, medium 2 | mug 1, bee 2",
        ),
        (
            "3D glasses\n7 dwarfs\n1.5 litres\nT-shirt",
            "3D glasses 1, 7 dwarfs 1 | 1.5 litres 1, T-shirt 1",
        ),
        ("Hard:\na\nb\nc\nEasy:\nd\n", "d 1, a 2 | b 2, c 2"),
        ("easy,hard\na,b\nc,\nd,\n", "a 1, b 2 | c 1, d 1"),
        ("easy,hard\na,b\nc,👩\u200d🔧\nשלום,d\n", "a 1, b 2 | c 1, d 2"),
        ("a, b, c\nd, e, f\n", "a 1, b 1 | c 1, d 1 | e 1, f 1"),
    ],
)
def test_words_that_look_like_something_else_and_levels_that_run_out(text, cards):
    assert shown(deck_from(text)) == cards


@pytest.mark.parametrize(
    ("text", "advice", "old", "new", "cards"),
    [
        (TWO_COLUMNS, "word,word if all are", "", "word,word\n", FLAT),
        ("sock,glacier\nmug,ice cream\n", "easy,hard if each row", "", "easy,hard\n", LEVELLED),
        (
            "sock,a\nmug,b\nglacier,c\nice cream,d\n",
            "word,note if only 'sock'",
            "",
            "word,note\n",
            FLAT,
        ),
        ("sock;mug\nglacier;ice cream\n", "word;word if all", "", "word;word\n", FLAT),
        (
            re.sub("(.*),", r"\1,a \1,", ROWS),
            "word,note,level if only",
            "",
            "word,note,level\n",
            LEVELLED,
        ),
        (
            "Home,Cold\n" + TWO_COLUMNS,
            "in place of any other headings",
            "Home,Cold",
            "word,word",
            FLAT,
        ),
        ("word,Wort\n" + LINES.replace("\n", ",x\n"), "such as note", "Wort", "note", FLAT),
        ("sock\nmug, glacier\nice cream\nsock\n", "give each its own line", ", ", "\n", FLAT),
        (LINES + "salt, pepper\n", "put quotes round it", "salt, pepper", '"salt, pepper"', FLAT),
        ("sock\nmug\nHard:\nglacier\nice cream\n", "says Easy: above it", "", "Easy:\n", LEVELLED),
        (
            "word,level\n" + ROWS.replace("medium", "so-so"),
            "line 5: 'so-so' is not a level; write easy, medium",
            "so-so",
            "medium",
            LEVELLED,
        ),
        (
            ROWS.replace("medium", ""),
            "line 4: 'ice cream' has no level",
            "cream,",
            "cream,2",
            LEVELLED,
        ),
        (
            "easy,sock,mug\nhard,glacier,ice cream\n",
            "a colon after each level",
            r"(?m)^(\w+),",
            r"\1:",
            LEVELLED,
        ),
        (LINES + "long " * 9, "put # and a space before", "long", "# long", FLAT),
        ('sock\n"mug\nglacier\nice cream\n', 'add or remove a "', '"', "", FLAT),
        (
            "sock\nmug\nglacier\n",
            "at least 4 different words, not 3",
            "glacier",
            "glacier\nice cream",
            FLAT,
        ),
        ("sock\nmug\nglacier\nice cream🍦\n", "without emoji", "🍦", "", FLAT),
        ('["sock", "mug", "glacier", "ice cream"]', "one on each line", "(?s).+", LINES, FLAT),
    ],
)
def test_each_cure_works(text, advice, old, new, cards):
    with pytest.raises(Mistake, match=re.escape(advice)):
        deck_from(text)
    assert shown(deck_from(re.sub(old or r"\A", new, text))) == cards


MEGABYTES = {
    "words": lambda: "".join(f"a longer word {n}\n" for n in range(50_000)),
    "one line": lambda: "".join(f"w{n}, " for n in range(MEGABYTE // 9)),
    "levels": lambda: "".join(f"long word {n},easy\n" for n in range(50_000)),
    "one letter": lambda: "a\n" * (MEGABYTE // 2),
    "headers": lambda: "easy,hard\n" * 50_000,
    "empty lines": lambda: "\n" * MEGABYTE,
    "wide header": lambda: "word," * (MEGABYTE // 10) + "\n" + "a,b\n" * 49_000,
    "blanks": lambda: "#a" + " " * MEGABYTE + ",x",
    "letters": lambda: "\n".join(map(chr, range(0x4E00, 0x9FFF))),
}


@pytest.mark.parametrize("shape", MEGABYTES)
def test_a_megabyte_is_read_or_refused_quickly(shape):
    text, start = MEGABYTES[shape](), process_time()
    try:
        answer = DECKS.describe(deck_from(text))
    except Mistake as mistake:
        answer = str(mistake)
    assert len(answer) < 600
    assert process_time() - start < 10
