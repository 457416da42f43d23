"""A track, its balloons and its cards, and what makes them playable."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from companion.games.base import Illegal, Phrase, require

Space = Literal["forward", "back", "sun", "lightning", "deflated"]
Track = tuple[Space, ...]
"""Position 0 is the start, 1 the first of these spaces, and the one after the last the goal."""

Card = tuple[str, ...]

BALLOONS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "white")
BALLOON_COUNTS = range(3, 10)
LONGEST_BALLOON_NAME = 12
LONGEST_TRACK = 158  # with start and goal, one LED each on the largest ring
FACES = range(1, 7)


def usual_cards(balloons: tuple[str, ...]) -> tuple[Card, ...]:
    """Of eight, each balloon is on three cards, and two cards share one balloon at most."""
    count = len(balloons)
    return tuple(tuple(balloons[(i + step) % count] for step in (0, 1, 3)) for i in range(count))


def landing(track: Track, position: int, die: int) -> int:
    """Where a balloon comes down, before lightning or a bump."""
    backward = position > 0 and track[position - 1] == "back"
    return max(0, position - die) if backward else min(len(track) + 1, position + die)


def check_track(track: Track) -> None:
    require(track, Phrase("the track is empty; list its spaces, from the first to the last"))
    require(
        len(track) <= LONGEST_TRACK,
        Phrase(
            "the track has {n} spaces; shorten it to {most} at most",
            n=len(track),
            most=LONGEST_TRACK,
        ),
    )
    reached, unexplored = {0}, [0]
    while unexplored:
        position = unexplored.pop()
        for landed in {landing(track, position, die) for die in FACES} - reached:
            reached.add(landed)
            if landed <= len(track) and track[landed - 1] != "lightning":
                unexplored.append(landed)
    wall = max(reached)
    require(
        wall > len(track),
        Phrase(
            "a lone balloon cannot finish, as spaces {first} to {last} all send it back; "
            "make one of them forward",
            first=wall - 5,
            last=wall,
        ),
    )


def check_balloons(balloons: tuple[str, ...]) -> None:
    fewest, most = BALLOON_COUNTS[0], BALLOON_COUNTS[-1]
    require(
        len(balloons) in BALLOON_COUNTS,
        Phrase(
            "there are {n} balloons; list {fewest} to {most}",
            n=len(balloons),
            fewest=fewest,
            most=most,
        ),
    )
    for name in balloons:
        if not (name.strip() and name.isprintable() and len(name) <= LONGEST_BALLOON_NAME):
            raise Illegal(
                Phrase(
                    "{name!r} is no name for a balloon; use 1 to {most} letters",
                    name=name[:40],
                    most=LONGEST_BALLOON_NAME,
                )
            )
        if balloons.count(name) > 1:
            raise Illegal(Phrase("there are two {name} balloons; rename one", name=name))


def check_cards(cards: Iterable[tuple[object, Card]], balloons: tuple[str, ...]) -> None:
    """Each card comes with what to call it in a message."""
    for which, card in cards:
        if len(card) != 3:
            raise Illegal(Phrase("{card} shows {n} balloons; give it 3", card=which, n=len(card)))
        for name in card:
            if name not in balloons:
                raise Illegal(
                    Phrase(
                        "{card} shows {name!r}; use one of: {balloons}",
                        card=which,
                        name=name,
                        balloons=", ".join(balloons),
                    )
                )
            if card.count(name) > 1:
                raise Illegal(
                    Phrase(
                        "{card} shows {name} twice; give it 3 different ones", card=which, name=name
                    )
                )


class Board(Struct, frozen=True):
    name: str
    track: Track
    balloons: tuple[str, ...] = BALLOONS
    cards: tuple[Card, ...] = usual_cards(BALLOONS)

    def check(self) -> None:
        check_track(self.track)
        check_balloons(self.balloons)
        require(
            len(self.cards) >= 2, Phrase("there must be a card for each player; list at least 2")
        )
        cards = ((Phrase("card {n}", n=n), card) for n, card in enumerate(self.cards, 1))
        check_cards(cards, self.balloons)


def board_choices(board: Board) -> dict[str, Any]:
    """Return the fields of a set-up that its board decides."""
    return {
        "board": board.name,
        "track": board.track,
        "balloons": board.balloons,
        "deck": board.cards,
    }
