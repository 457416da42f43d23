"""The race's words, in each edition."""

from companion.games.race.board import Space
from companion.games.race.boards import FULL, SHORT
from companion.games.race.rules import Edition
from companion.language import Words
from companion.table.core import Table

EDITIONS: dict[Edition, str] = {"great": "Great Balloon Race", "himmel": "Himmelsstürmer"}


def space_names(words: Words, edition: Edition) -> dict[Space, str]:
    say, great = words.say, edition == "great"
    return {
        "forward": say("forward arrow"),
        "back": say("back arrow"),
        "sun": say("sun") if great else say("Sun Ray"),
        "lightning": say("lightning") if great else say("Bad Weather"),
        "deflated": say("deflated") if great else say("Becalmed"),
    }


def space_titles(words: Words, edition: Edition) -> dict[Space, str]:
    """Return the spaces' names as a line begins with them. `capitalize` would spoil "Sun Ray"."""
    return {
        space: name[0].upper() + name[1:] for space, name in space_names(words, edition).items()
    }


def space_rules(words: Words) -> dict[Space, str]:
    say = words.say
    return {
        "forward": say("Fly on from here. You need no exact roll for the goal."),
        "back": say("A balloon that starts here flies backward."),
        "sun": say("Land here and you must roll again, for any balloon. A bump earns nothing."),
        "lightning": say("A balloon that lands or is bumped here goes back to the start."),
        "deflated": say("A balloon here may move only while no other is behind it."),
    }


def balloon_name(table: Table, balloon: str) -> str:
    say = table.say
    colours = {
        "red": say("Red"),
        "orange": say("Orange"),
        "yellow": say("Yellow"),
        "green": say("Green"),
        "cyan": say("Cyan"),
        "blue": say("Blue"),
        "purple": say("Purple"),
        "white": say("White"),
        "pink": say("Pink"),
    }
    return colours.get(balloon, balloon.capitalize())


def board_name(words: Words, name: str) -> str:
    return {SHORT.name: words.say("Short"), FULL.name: words.say("Full")}.get(name, name)
