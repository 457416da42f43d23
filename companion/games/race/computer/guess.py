"""Which cards the others hold, to judge by their moves."""

from functools import lru_cache
from math import exp

from companion.games.race.board import Track
from companion.games.race.computer.distance import SUN, distances
from companion.games.race.computer.player_view import Hand, PlayerView
from companion.games.race.flight import Bump, Flight, fly, may_move

Odds = dict[Hand, float]

KEENNESS = 3.0  # a move that gains a roll more than another is e to this power times as likely
BLUFFS = {0.1: 0.7, 0.5: 0.25, 0.9: 0.05}  # a share of misleading moves: of players who make it
FADING = 0.97  # what a player's earlier moves still count with each new one
MOST_WEIGHINGS = 800  # of one flight against one card; a large deck shortens the memory


def guess(view: PlayerView) -> dict[str, Odds]:
    """For each rival, the chance of each card."""
    hands = tuple(hand for hand, _ in view.unseen)
    seen = [(name, flight) for name, flight in view.seen if name in view.rivals]
    seen = seen[-(MOST_WEIGHINGS // len(hands)) :]
    alone = {
        rival: _odds(view, hands, [flight for name, flight in seen if name == rival])
        for rival in view.rivals
    }
    return {rival: _unless_taken(view, rival, alone) for rival in view.rivals}


def _odds(view: PlayerView, hands: tuple[Hand, ...], flights: list[Flight]) -> Odds:
    """One rival's card. No move rules a card out, so a bluff costs the truth only so much."""
    fits = [_fit(view.track, view.bump, hands, flight) for flight in flights]
    weights = {}
    for index, (hand, copies) in enumerate(view.unseen):
        weight = 0.0
        for bluffs, players in BLUFFS.items():
            likelihood = 1.0
            for fit in fits:
                likelihood = likelihood**FADING * (bluffs + (1 - bluffs) * fit[index])
            weight += players * likelihood
        weights[hand] = copies * weight
    # With one of these the rival would have won by now: in `great`, on their own last turn.
    judged = view.positions if view.rules == "himmel" else flights[-1].after if flights else None
    possible = {h: w for h, w in weights.items() if not (judged and view.is_home(h, judged))}
    return _as_chances(possible or weights)


@lru_cache(maxsize=256)
def _fit(track: Track, bump: Bump, hands: tuple[Hand, ...], flight: Flight) -> tuple[float, ...]:
    """For each card, how many times likelier than blind chance its holder is to fly like this."""
    movable = may_move(track, flight.before)
    options = [fly(track, bump, flight.before, balloon, flight.die) for balloon in movable]
    outcomes = [(distances(track, option.after), SUN * option.again) for option in options]
    fits = []
    for hand in hands:
        left = [sum([needed[b] for b in hand]) - sun for needed, sun in outcomes]
        least = min(left)
        appeal = [exp(KEENNESS * (least - rolls)) for rolls in left]
        fits.append(len(options) * appeal[movable.index(flight.balloon)] / sum(appeal))
    return tuple(fits)


def _unless_taken(view: PlayerView, rival: str, alone: dict[str, Odds]) -> Odds:
    """A card that one rival seems to hold is less likely to be another's."""
    weights, copies = dict(alone[rival]), dict(view.unseen)
    for other, odds in alone.items():
        if other != rival:
            for hand in weights:
                weights[hand] *= 1 - 0.9 * odds.get(hand, 0) / copies[hand]
    return _as_chances(weights)


def _as_chances(weights: Odds) -> Odds:
    total = sum(weights.values())
    return {hand: weight / total for hand, weight in weights.items()}
