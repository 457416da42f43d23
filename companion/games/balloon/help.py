"""The rules in a few screens."""

from companion.games.balloon.rules import TITLE
from companion.language import Words
from companion.table.core import Table
from companion.table.game import Pages


def what_may_be_said(words: Words) -> Pages:
    """Return what the explainer may say and what not, each under its heading."""
    say = words.say
    allowed = say(
        "Line, circle, half circle, square, triangle, point. "
        "Directions, and the symbols on the board."
    )
    forbidden = say(
        "Lengths or fractions. Objects. Other shapes, such as ellipse, zigzag or wavy line."
    )
    return (say("You may say"), allowed), (say("You may not say"), forbidden)


def help_pages(table: Table) -> dict[str, Pages]:
    say = table.say
    pages = (
        (
            say("How it goes"),
            say("One explains a word, stroke by stroke. The others draw along and guess."),
        ),
        *what_may_be_said(table.words),
        (
            say("Locking in"),
            say(
                "Sure? Write your word and press. "
                "The first gets gold, the second silver. Your word is then final."
            ),
        ),
        (
            say("What counts"),
            say(
                "The table decides. Another word for the same thing counts. A vaguer word does not."
            ),
        ),
        (
            say("Guessers score"),
            say("Right: 1 point\nWith silver: 2 points\nWith gold: 3 points\nWrong: nothing"),
        ),
        (
            say("The explainer scores"),
            say("The word's value, 1 or 2, for each right answer, but 6 at most."),
        ),
        (
            say("In co-op"),
            say("No markers and no limit. The team scores the word's value for each right answer."),
        ),
    )
    return {TITLE: pages}
