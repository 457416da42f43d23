"""The race on cardboard as one value, which its entry point names. It uses the race's help."""

from pathlib import Path

from companion.games.race.cardboard.rules import Move, Setup
from companion.games.race.cardboard.screens import offers, resume, set_up
from companion.games.race.flags import RULES_FLAG
from companion.table.game import BrowserView, Game

GAME = Game(
    setup=Setup,
    moves=Move,
    offers=offers,
    resume=resume,
    set_up=set_up,
    flags=(RULES_FLAG,),
    browser=BrowserView(Path(__file__).with_name("static")),
    on_tv=True,
    locale=Path(__file__).parents[1] / "locale",
    rank=3,
)
