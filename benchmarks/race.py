"""How well the computer players race, and how long our boards take."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from random import Random
from statistics import mean, median, stdev
from typing import Any, Literal

from companion.games.race.board import Board
from companion.games.race.boards import BOARDS, SHORT
from companion.games.race.chance import deal, nth_die
from companion.games.race.computer.choice import choose
from companion.games.race.rules import TITLES, Edition, Fly, Level, Setup, State
from companion.table.match import Match

Player = Level | Literal["random"]

DUELS: tuple[tuple[Player, Player, float], ...] = (("easy", "random", 0.8), ("hard", "easy", 0.4))
GAMES = 1000
FIRST_SEED = 1_000_000  # players and boards were tuned on seeds below this
ENDLESS = 5000  # moves


def race(seed: int, board: Board, levels: Sequence[Player], **options: Any) -> Match:
    """One game. The players are named by their index."""
    players = tuple(str(seat) for seat in range(len(levels)))
    setup = Setup(
        players=players,
        track=board.track,
        balloons=board.balloons,
        deck=board.cards,
        cards=deal(seed, board.cards, players),
        **options,
    )
    match, whim = Match.replay(seed, setup), Random(seed)
    for number in range(ENDLESS):
        state = match.state
        assert isinstance(state, State)
        if state.turn is None:
            break
        level, die = levels[int(state.turn)], nth_die(seed, number)
        if level == "random":
            movable = state.movable
            balloon = movable[int(whim.random() * len(movable))]
        else:
            balloon = choose(level, match, die)
        match = match.play(Fly(die, board.balloons[balloon]))
    return match


def series(
    board: Board, rules: Edition, one: Player, others: Player, seeds: range
) -> tuple[list[float], list[int]]:
    """One player against three, from each seat in turn: their share of each win, and the moves."""
    shares, lengths = [], []
    for seed in seeds:
        seat = seed % 4
        match = race(seed, board, [one if s == seat else others for s in range(4)], rules=rules)
        winners = match.state.winners
        shares.append(1 / len(winners) if str(seat) in winners else 0)
        lengths.append(len(match.moves))
    return shares, lengths


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--all-hard", action="store_true", help="add four hard players (slow)")
    all_hard = parser.parse_args().all_hard
    seeds = range(FIRST_SEED, FIRST_SEED + GAMES)
    verdicts, every_length = [], []

    def report(figure: str, target: str, met: bool) -> None:
        verdicts.append(met)
        print(f"  {figure} ({target}{'' if met else ': MISSED'})", flush=True)

    print(f"{GAMES} games of 4 players for each figure, seats rotated, seeds from {FIRST_SEED}")
    for rules, title in TITLES.items():
        print(title)
        for one, others, target in DUELS:
            shares, lengths = series(SHORT, rules, one, others, seeds)
            every_length += lengths
            won, margin = mean(shares), 1.96 * stdev(shares) / GAMES**0.5
            figure = f"{SHORT.name}, {one} against three {others}: wins {won:.1%} ± {margin:.1%}"
            report(figure, f"at least {target:.0%}", won >= target)
        tables: list[tuple[Board, Player]] = [(board, "easy") for board in BOARDS.values()]
        if all_hard:
            tables.append((SHORT, "hard"))
        for board, level in tables:
            _, lengths = series(board, rules, level, level, seeds)
            every_length += lengths
            middle = median(lengths)
            figure = f"{board.name}, four {level}: median {middle:g} moves, longest {max(lengths)}"
            if (board, level) == (SHORT, "easy"):
                report(figure, "median at most 100", middle <= 100)
            else:
                print(f"  {figure}", flush=True)
    print("In all")
    ended, games = sum(length < ENDLESS for length in every_length), len(every_length)
    figure = f"{ended} of {games} games ended, the longest after {max(every_length)} moves"
    report(figure, "every game ends", ended == games)
    print("± is a 95% interval. A shared win counts as a fraction.")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
