"""Try a board out. One that a lone balloon can finish may still jam with all of them on it."""

from companion.games.base import Match
from companion.games.race.board import Board
from companion.games.race.chance import deal, nth_die
from companion.games.race.computer.choice import choose
from companion.games.race.rules import Fly, Setup

_RACES, _MOVES = 2, 1500
_PLAYERS = ("A", "B")


def ever_ends(board: Board) -> bool:
    for seed in range(_RACES):
        cards = deal(seed, board.cards, _PLAYERS)
        setup = Setup(
            players=_PLAYERS,
            track=board.track,
            balloons=board.balloons,
            deck=board.cards,
            cards=cards,
        )
        match = Match.replay(seed, setup)
        for number in range(_MOVES):
            die = nth_die(seed, number)
            match = match.play(Fly(die, board.balloons[choose("easy", match, die)]))
            if match.state.over:
                return True
    return False
