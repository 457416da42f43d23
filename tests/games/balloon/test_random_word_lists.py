"""Random words, written in every shape that the manual shows, come back as they were typed."""

import re
from random import Random

import pytest

from companion.errors import Mistake
from companion.games.balloon.word_lists.shapes import deck_from

PARTS = [
    *("sock", "Mount Fuji", "Maße", "Masse", "Straße", "crème", "ήλιος", "T-shirt", "l'eau", "C#"),
    *("easy", "hard", "medium", "leicht", "word", "level", "name", "list", "words", "Level 2"),
    *("1", "2", "7", "1984", "1,000", "1,5", "1.5", "3.", "2)", "9 - 5", "(13)", '12"', "etc."),
]
JOINTS = [" ", " ", " ", "-", " - ", ", ", ": ", " & ", "; "]
LEVELS = {1: ["easy", "Easy", "leicht", "1"], 2: ["hard", "medium", "schwer", "2", "3"]}


def random_words(luck):
    """Easy and hard words by turns, so that every shape makes the same cards of them."""
    words, count = {}, 2 * luck.randint(3, 8)
    while len(words) < count:
        word = luck.choice(PARTS)
        for _ in range(luck.choice([0, 1, 1, 2])):
            word += luck.choice(JOINTS) + luck.choice(PARTS)
        if words or not re.fullmatch(r"words?[ .:\d]*", word):  # on top, that is a header
            words[word.lower()] = word
    return [(word, 1 + at % 2) for at, word in enumerate(words.values())]


def quoted(word):
    return '"' + word.replace('"', '""') + '"'


def typed(word):
    """The manual asks for quotes round a word with a delimiter or a colon, or that is a level."""
    marked = re.search(r"[;:]|,(?!\d)|^(easy|hard|medium|leicht|Level 2)$", word)
    return quoted(word) if marked else word


def table(luck, *rows):
    gap = luck.choice(",;\t|")
    cells = [[quoted(cell) if re.search("[,;]", cell) else cell for cell in row] for row in rows]
    return "\n".join(map(gap.join, cells))


def run(words):
    return ", ".join(typed(word) for word, _ in words)


def lines(words, form="{word}"):
    return "\n".join(form.format(word=typed(w), n=n) for n, (w, _) in enumerate(words, 1))


def level(luck, value):
    return luck.choice(LEVELS[value])


def cards(words):
    return [(easy, hard) for (easy, _), (hard, _) in zip(words[::2], words[1::2], strict=True)]


WITHOUT_LEVELS = {
    "a word a line": lambda luck, words: lines(words),
    "with a gap": lambda luck, words: f"{lines(words[:2])}\n\n{lines(words[2:])}",
    "under headings": lambda luck, w: f"# Ours\nHome:\n{lines(w[:2])}\nAway:\n{lines(w[2:])}",
    "numbered": lambda luck, w: lines(w, luck.choice(["{n}. {word}", "{n}) {word}"])),
    "bullets": lambda luck, words: lines(words, luck.choice("-*•") + " {word}"),
    "one line": lambda luck, words: run(words),
    "wrapped": lambda luck, words: f"{run(words[:2])},\n{run(words[2:5])},\n{run(words[5:])}",
    "one headed column": lambda luck, words: f"word\n{lines(words)}",
    "two columns of words": lambda luck, words: table(luck, ("word", "word"), *cards(words)),
}
WITH_LEVELS = {
    "sections": lambda luck, w: f"Easy:\n{lines(w[::2])}\nHard:\n{lines(w[1::2])}",
    "sections in a line": lambda luck, w: f"Easy: {run(w[::2])}\nHard: {run(w[1::2])}",
    "in brackets": lambda luck, ws: "\n".join(f"{typed(w)} ({level(luck, n)})" for w, n in ws),
    "after a dash": lambda luck, ws: "\n".join(f"{typed(w)} - {level(luck, n)}" for w, n in ws),
    "among other columns": lambda luck, words: table(
        luck,
        ("id", "word", "category", "level"),
        *((str(at), word, "things", level(luck, n)) for at, (word, n) in enumerate(words)),
    ),
    "without a header": lambda luck, words: table(luck, *((w, LEVELS[n][0]) for w, n in words)),
    "a card a row": lambda luck, words: table(luck, ("easy", "hard"), *cards(words)),
    "a column for each level": lambda luck, words: table(
        luck, ("easy", "medium", "hard"), *((easy, hard, "") for easy, hard in cards(words))
    ),
}
SHAPES = WITHOUT_LEVELS | WITH_LEVELS
LISTS = 150


@pytest.mark.parametrize("shape", SHAPES)
def test_the_words_come_back_or_the_refusal_names_a_line(shape):
    refusals = []
    for seed in range(LISTS):
        words = random_words(luck := Random(f"{shape} {seed}"))
        text = SHAPES[shape](luck, words)
        try:
            deck = deck_from(text)
        except Mistake as mistake:
            refusals.append(str(mistake))
            continue
        read = [e for card in deck.cards for e in zip(card, deck.values_of(card), strict=True)]
        assert read == [(word, n if shape in WITH_LEVELS else 1) for word, n in words], text
    assert [each for each in refusals if not re.match(r"line \d+: ", each)] == []
    assert len(refusals) < LISTS / 10
