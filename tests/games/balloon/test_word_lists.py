"""Word lists as people keep them."""

import re
from pathlib import Path

import pytest

from companion.errors import Ambiguity, Mistake
from companion.games.balloon.deck_file import DECKS
from companion.games.balloon.word_lists.shapes import deck_from
from companion.reading.text import MEGABYTE
from companion.storage.game_files import read_file

CASES = Path(__file__).with_name("word_lists")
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
    "bullets": "- sock\n* mug\n•\tglacier\n• ice cream\n",
    "a marked title above a headed column": "# Game night\n\nBegriffe\n" + LINES,
    "a ruled line between words": LINES.replace("mug\n", "mug\n---\n"),
    "comments": "# by Jana, in May\nsock\nmug\n// cold\n#more\nglacier\nice cream\n",
    "an underlined title": "party\n=====\n" + LINES,
    "categories": "Home:\nsock\nmug\n\n[Cold]\nglacier\n## Food\nice cream\n",
    "trailing delimiters": LINES.replace("\n", ";;\n"),
    "trailing commas and quotes": '"sock",\n"mug",\n"glacier",\n"ice cream"\n',
    "duplicates": LINES + "Sock\nmug\n",
    "a Markdown fence": f"```csv\nword\n{LINES}```\n",
    "one line": RUN,
    "one line without blanks": "sock,mug,glacier,ice cream,",
    "one line of semicolons": RUN.replace(",", ";"),
    "wrapped": "sock, mug,\nglacier, ice cream\n",
    "wrapped raggedly": "sock, mug, glacier\nice cream\nsock\n",
    "wrapped without a comma": "sock, mug, glacier\nice cream\n",
    "runs with labels": "Home: sock, mug\nCold: glacier, ice cream\n",
    "a headed column": "Word\n" + LINES,
    "an index": ",word\n0,sock\n1,mug\n2,glacier\n3,ice cream\n",
    "ids": "1,sock\n2,mug\n3,glacier\n4,ice cream\n",
    "other columns": "id,category,word\n1,a,sock\n2,b,mug\n3,c,glacier\n4,d,ice cream\n",
    "an unknown column": "word,room\nsock,a\nmug,b\nglacier,c\nice cream,d\n",
    "an empty level column": "word,level\n" + LINES.replace("\n", ",\n"),
    "categories without a header": "home,sock\nhome,mug\ncold,glacier\ncold,ice cream\n",
}
WITH_LEVELS = {
    "a header": "word,level\n" + ROWS,
    "no header": ROWS,
    "a repeated header": "word,level\n" + ROWS.replace("mug", "Word,Level\nmug"),
    "an unknown word column": "mot,difficulty\n" + ROWS,
    "an unknown level column": "word,category\n" + ROWS,
    "a comment": "# Jana's, from May\nword,level\n# more\n" + ROWS,
    "numbers": "word,points\n" + GRADES,
    "numbers without a header": GRADES,
    "German": "Nr.;Stufe;Begriff;\n1;leicht;sock;\n2;schwer;glacier;\n3;Leicht;mug;\n"
    "4;sehr schwer;ice cream;\n",
    "tabs": ROWS.replace(",", "\t"),
    "ids and categories": "1,a,sock,easy\n2,b,glacier,hard\n3,a,mug,easy\n4,b,ice cream,hard\n",
    "a Markdown table": "| word | level |\n|---|---|\n" + re.sub("(.*),(.*)", r"| \1 | \2 |", ROWS),
    "sections": "Easy:\nsock\nmug\n\nHard:\nglacier\nice cream\n",
    "bare sections": "# Party\nEASY\nsock\nmug\nMEDIUM\nglacier\nREALLY HARD\nice cream\n",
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
    deck = read_file(DECKS, CASES / name)
    assert shown(deck) == cards.replace("ice cream", "orchestra")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("sock\neasy\nhard\nmug\n", "sock 1, easy 1 | hard 1, mug 1"),
        ("easy\nsock\nmug\nowl\n", "easy 1, sock 1 | mug 1, owl 1"),
        ("easy\nsock, mug\nowl, kite\n", "sock 1, mug 1 | owl 1, kite 1"),
        ("Easy\na,b\nc,d\nHard\ne,f\ng,h\n", "a 1, e 2 | b 1, f 2 | c 1, g 2 | d 1, h 2"),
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


def words_of(deck):
    return [word for card in deck.cards for word in card]


@pytest.mark.parametrize(
    "pair",
    [
        ("1,000 cranes", "9 - 5 job"),
        ("1,000 cranes", "20,000 leagues"),
        ("Maße", "Masse"),
        ("1. Weltkrieg", "2. Weltkrieg"),
        ("3. Oktober", "1. FC Köln"),
        ("9 - 5", "Apollo (13)"),
        ("Mission: Impossible", "egg (hard)"),
        ("#1 fan", "C # minor"),
        ('"Big" wheel', '12" record'),
        ("-40 degrees", "etc."),
    ],
)
@pytest.mark.parametrize("gap", ["\n", ", "])
def test_words_come_back_as_typed(pair, gap):
    words = [*pair, "sock", "mug"]
    assert words_of(deck_from(gap.join(words))) == words


@pytest.mark.parametrize(
    ("top", "rest"),
    [
        (["Mount Fuji", "Red Square"], "\n" + LINES),
        (["Pictionary words", "owl"], LINES),
        (["Party", "owl"], "\n" + RUN + "sock, mug, glacier\n"),
    ],
)
def test_a_first_line_that_may_be_a_title_is_kept_with_a_warning(top, rest):
    deck = deck_from("\n".join([*top, rest]))
    assert words_of(deck) == [*top, *LINES.splitlines()]
    assert f"Warning: line 1: {top[0]!r} may be a title; " in DECKS.describe(deck)


@pytest.mark.parametrize("text", [LINES, RUN, "# Party\n\n" + LINES, "word\n\n" + LINES, ROWS])
def test_a_clear_list_gets_no_warning(text):
    assert deck_from(text).reading.warnings == ()


@pytest.mark.parametrize(
    ("text", "warning", "old", "new", "cards"),
    [
        ("Party\n\n" + LINES, "line 1: 'Party' may be a title", "Party", "# Party", FLAT),
        ("Party\n- sock\n- mug\n- glacier\n- ice cream", "line 1: 'Party' may", "P", "# P", FLAT),
        ("n,mot\n1,sock\n2,mug\n3,glacier\n4,ice cream", "line 1: 'n,mot' may", "^", "# ", FLAT),
        ("easy,hard\n" + RUN, "line 1: 'easy' is taken for a word", "^", "# ", FLAT),
        ("Party\n" + RUN, "line 1: 'Party' may be a title", "Party", "# Party", FLAT),
        (
            "Party\nword\n" + LINES,
            "line 2: 'word' is taken for a word",
            "(Party|word)",
            r"\1:",
            FLAT,
        ),
        (LINES + "sock, mug", "line 5: 'sock, mug' is taken for one word", ", ", "\n", FLAT),
        ("Party, May\n" + ROWS, "line 1: 'Party' has no level", "Party", "# Party", LEVELLED),
        (
            "sock\nmug\nHard:\nglacier\nice cream",
            "line 1: 'sock' has no level",
            "^",
            "Easy:\n",
            LEVELLED,
        ),
        (ROWS.replace("medium", ""), "line 4: 'ice cream' has no level", "m,", "m,2", LEVELLED),
        (
            "1,sock\n2,mug\n3,glacier\n4,ice, cream",
            "line 4: 'cream' has no heading",
            ", ",
            " ",
            FLAT,
        ),
        (LINES + "long " * 9, "line 5: 'long long", "long", "# long", FLAT),
        (LINES + '"mug', "line 5: '\"mug' is left out, as a quote", '"', "", FLAT),
        (LINES + "mug🍦", "line 5: 'mug🍦' is left out, as the display", "🍦", "", FLAT),
    ],
)
def test_a_doubtful_list_opens_and_the_cure_in_its_warning_works(text, warning, old, new, cards):
    assert f"Warning: {warning}" in DECKS.describe(deck_from(text))
    mended = deck_from(re.sub(old, new, text))
    assert (shown(mended), mended.reading.warnings) == (cards, ())


def test_one_garbled_line_costs_one_word():
    deck = read_file(DECKS, CASES / "one-garbled-line.csv")
    assert words_of(deck) == ["teapot", "ladder", "scarf", "tractor"]
    assert deck.reading.warnings == (
        r"line 4: 'yo\x83?\x90yo' is left out, as it is garbled; type it again",
    )


@pytest.mark.parametrize(
    ("text", "advice", "old", "new", "cards"),
    [
        (TWO_COLUMNS, "word above the words", "^", "word,word\n", FLAT),
        ("sock,glacier\nmug,ice cream\n", "easy and hard above", "^", "easy,hard\n", LEVELLED),
        ("sock,a\nmug,b\nglacier,c\nice cream,d\n", "note above", "^", "word,note\n", FLAT),
        (re.sub("(.*),", r"\1,a \1,", ROWS), "level above", "^", "word,note,level\n", LEVELLED),
        ("Home,Cold\n" + TWO_COLUMNS, "in place of any other", "Home,Cold", "word,word", FLAT),
        ("word,Wort\n" + LINES.replace("\n", ",x\n"), "call no other so", "Wort", "note", FLAT),
        (
            "word,level\n" + ROWS.replace("medium", "so-so"),
            "line 5: 'so-so' is not a level; write easy, hard",
            "so-so",
            "hard",
            LEVELLED,
        ),
        ("sock\nmug\nglacier\n", "at least 4 different words", "\n$", "\nice cream", FLAT),
        ('["sock", "mug", "glacier", "ice cream"]', "one word on each line", "(?s).+", LINES, FLAT),
    ],
)
def test_the_cure_in_each_refusal_works(text, advice, old, new, cards):
    with pytest.raises(Mistake, match=re.escape(advice)):
        deck_from(text)
    assert shown(deck_from(re.sub(old, new, text))) == cards


def refusal_of(text):
    with pytest.raises(Ambiguity) as raised:
        deck_from(text)
    return raised.value


@pytest.mark.parametrize(
    ("name", "heading", "cards"),
    [
        (
            "key-and-label.csv",
            "label_de",
            "Schaukelstuhl 1, Papierflieger 1 | Hafenkran 1, Teekanne 1 | Windmühle 1, Igel 1",
        ),
        (
            "title-column.csv",
            "FILM_TITLE",
            "The Lost Teapot 1, Ladder to Nowhere 2 | Scarf Season 1, Tractor Nights 2",
        ),
    ],
)
def test_a_table_with_unknown_headings_lists_them_and_is_cured_by_naming_one(name, heading, cards):
    text = (CASES / name).read_text("utf-8")
    refusal = refusal_of(text)
    assert re.findall(r"column \d \('(\w+)'\)", str(refusal)) == text.splitlines()[0].split(",")
    assert "change the heading of the right one to word" in str(refusal)
    assert shown(deck_from(text.replace(heading, "word"))) == cards
    (choice,) = (each for each in refusal.choices if heading in each.label)
    assert shown(deck_from(choice.text)) == cards


def test_without_a_header_the_first_row_may_be_chosen_as_headings_or_as_words():
    choices = refusal_of("# ours\na;b\nc;d\ne;f\ng;h\ni;j").choices
    assert {label: "".join(words_of(deck_from(text))) for label, text in choices} == {
        "column 1 ('a'): 'c', 'e', 'g'": "cegi",
        "column 2 ('b'): 'd', 'f', 'h'": "dfhj",
        "column 1: 'a', 'c', 'e'": "aceg",
        "column 2: 'b', 'd', 'f'": "bdfh",
        "all columns: 'a', 'b', 'c'": "abcdefghij",
    }


MEGABYTES = {
    "words": lambda: "".join(f"a longer word {n}\n" for n in range(50_000)),
    "one line": lambda: "".join(f"w{n}, " for n in range(MEGABYTE // 9)),
    "levels": lambda: "".join(f"long word {n},easy\n" for n in range(50_000)),
    "one letter": lambda: "a\n" * (MEGABYTE // 2),
    "headers": lambda: "easy,hard\n" * 50_000,
    "empty lines": lambda: "\n" * MEGABYTE,
    "wide header": lambda: "word," * (MEGABYTE // 10) + "\n" + "a,b\n" * 49_000,
    "open quotes": lambda: "word,note\n" + 'a","b\n' * 49_000,
    "no levels": lambda: "word,level\n" + "".join(f"w{n},\n" for n in range(49_000)) + "a,easy",
    "blanks": lambda: "#a" + " " * MEGABYTE + ",x",
    "letters": lambda: "\n".join(map(chr, range(0x4E00, 0x9FFF))),
}


@pytest.mark.parametrize("shape", MEGABYTES)
def test_a_megabyte_gets_a_short_answer(shape):
    text = MEGABYTES[shape]()
    try:
        answer = DECKS.describe(deck_from(text))
    except Mistake as mistake:
        answer = str(mistake)
    assert len(answer) < 1000


@pytest.mark.parametrize("delimiter", "\t;,")
def test_an_empty_cell_does_not_turn_a_spreadsheet_into_a_plain_list(delimiter):
    sheet = "Ann,Ben,Cy\nsock,mug,kite\nfish,lamp,car\nowl,,bee\n".replace(",", delimiter)
    assert "column 2 ('Ben')" in str(refusal_of(sheet))
