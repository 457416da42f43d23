"""Computer players: an easy one that is greedy, and a hard one that also reads the table."""

from math import prod

from companion.games.base import Match
from companion.games.race.computer.distance import SUN, distances, rolls_home
from companion.games.race.computer.guess import Odds, guess
from companion.games.race.computer.player_view import PlayerView, player_view_of
from companion.games.race.flight import Flight
from companion.games.race.rules import Level

# Hard players could spoil each other's races for ever. So when a race has taken this many times
# the rolls that would bring every balloon home, they stop spoiling, and later stop holding back.
SPOIL_UNTIL, HOLD_BACK_UNTIL = 2, 4
HELP = 0.7  # how hard a rival pushes a balloon that we share, if we count 1
SLACK = 2.0  # rolls added to every distance, as the dice can undo a small lead
STEEPNESS = 2  # half as far from home is 2 to this power times as likely to win


def choose(level: Level, match: Match, die: int) -> int:
    """The balloon that the player whose turn it is moves with this die."""
    view = player_view_of(match)
    options = view.options(die)
    length = view.flown / (len(view.positions) * rolls_home(view.track)[0])
    if level == "hard" and length < HOLD_BACK_UNTIL:
        narrow = _most_promising if length < SPOIL_UNTIL else _safe
        options = narrow(view, list(guess(view).values()), options)
    return max(options, key=lambda flight: _greed(view, flight)).balloon


def _greed(view: PlayerView, flight: Flight) -> tuple[bool, float, float]:
    """Win; or else bring our balloons nearest home; or else at least move the race on."""
    needed, rolls = distances(view.track, flight.after), rolls_home(view.track)
    return (
        view.is_home(view.hand, flight.after),
        round(SUN * flight.again - sum(needed[balloon] for balloon in view.hand), 9),
        round(-sum(rolls[at] for at in flight.after), 9),
    )


def _no_gift(view: PlayerView, rivals: list[Odds], flight: Flight) -> float:
    """The chance that this flight hands no rival the win."""
    if view.rules == "great" and view.is_home(view.hand, flight.after):
        return 1.0
    home = [hand for hand, _ in view.unseen if view.is_home(hand, flight.after)]
    return prod(max(0.0, 1 - sum(odds.get(hand, 0) for hand in home)) for odds in rivals)


def _safe(view: PlayerView, rivals: list[Odds], options: list[Flight]) -> list[Flight]:
    return [flight for flight in options if _no_gift(view, rivals, flight) > 0.5] or options


def _most_promising(view: PlayerView, rivals: list[Odds], options: list[Flight]) -> list[Flight]:
    holders = [float(balloon in view.hand) for balloon in range(len(view.positions))]
    for odds in rivals:
        for hand, chance in odds.items():
            for balloon in hand:
                holders[balloon] += chance
    chances = [_chance_to_win(view, rivals, holders, flight) for flight in options]
    # The margin keeps a maths library's last digit from deciding between equal moves.
    enough = max(chances) * (1 - 1e-9)
    return [flight for flight, chance in zip(options, chances, strict=True) if chance >= enough]


def _chance_to_win(
    view: PlayerView, rivals: list[Odds], holders: list[float], flight: Flight
) -> float:
    """A rough one. A balloon that several players want is nearer home than it looks."""
    no_gift = _no_gift(view, rivals, flight)
    if view.is_home(view.hand, flight.after):
        return no_gift
    needed = [
        rolls / (1 + HELP * max(0, wanted - 1))
        for rolls, wanted in zip(distances(view.track, flight.after), holders, strict=True)
    ]
    left = {hand: sum([needed[b] for b in hand]) for hand, _ in view.unseen}
    ours = max(0, sum(needed[b] for b in view.hand) - SUN * flight.again) + SLACK
    threat = {hand: (ours / (rolls + SLACK)) ** STEEPNESS for hand, rolls in left.items()}
    threats = sum(chance * threat[hand] for odds in rivals for hand, chance in odds.items())
    return no_gift / (1 + threats)
