"""What a player at the table can see. A computer player is given nothing else."""

from collections import Counter

from msgspec import Struct

from companion.games.base import Match
from companion.games.race.board import Card, Track, usual_cards
from companion.games.race.flight import Bump, Flight, Positions, fly, may_move
from companion.games.race.rules import Edition, Seen, State

Hand = tuple[int, ...]
"""A card as its balloons' numbers, in order."""


class PlayerView(Struct, frozen=True):
    rules: Edition
    bump: Bump
    track: Track
    positions: Positions
    hand: Hand
    unseen: tuple[tuple[Hand, int], ...]  # the rest of the deck, with how many there are of each
    rivals: tuple[str, ...]  # the others who are still racing
    seen: Seen  # the latest flights, oldest first, and whose they were
    flown: int  # how many there have been in all

    def options(self, die: int) -> list[Flight]:
        movable = may_move(self.track, self.positions)
        return [fly(self.track, self.bump, self.positions, balloon, die) for balloon in movable]

    def is_home(self, hand: Hand, positions: Positions) -> bool:
        return all(positions[balloon] > len(self.track) for balloon in hand)


def player_view_of(match: Match) -> PlayerView:
    """The game as the player whose turn it is sees it."""
    state = match.state
    assert isinstance(state, State)
    assert state.turn is not None
    setup = state.setup

    def numbered(card: Card) -> Hand:
        return tuple(sorted({setup.balloons.index(name) for name in card}))

    hand = numbered(setup.cards[state.turn])
    deck = Counter(map(numbered, setup.deck or usual_cards(setup.balloons)))
    return PlayerView(
        rules=setup.rules,
        bump=setup.bump,
        track=setup.track,
        positions=state.positions,
        hand=hand,
        unseen=tuple(sorted((deck - Counter([hand]) or deck).items())),
        rivals=tuple(name for name in state.racing if name != state.turn),
        seen=state.recent,
        flown=state.flown,
    )
