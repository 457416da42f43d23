"""The rules in a few screens."""

from companion.games.race.rules import Edition
from companion.games.race.words import EDITIONS, space_rules, space_titles
from companion.table.core import Table
from companion.table.game import Pages


def space_pages(table: Table, edition: Edition) -> Pages:
    names, rules = space_titles(table.words, edition), space_rules(table.words)
    del names["forward"]
    spaces = [(name, rules[space]) for space, name in names.items()]
    bump = table.say("Land on a balloon, and it goes on to the next empty space.")
    return (*spaces, (table.say("Bump"), bump))


def help_pages(table: Table) -> dict[str, Pages]:
    say = table.say
    aim = say("Roll, and move any balloon. Bring the three on your secret card to the goal.")
    wins = {
        "great": say("You win on your own turn, as soon as your three are home."),
        "himmel": say("You win when your three are home and it is not your turn."),
    }
    return {
        title: (
            (say("How it goes"), aim),
            *space_pages(table, rules),
            (say("Winning"), wins[rules]),
        )
        for rules, title in EDITIONS.items()
    }
