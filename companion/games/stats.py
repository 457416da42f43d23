"""What each player has done over many games."""

from collections.abc import Iterable

from msgspec import Struct

from companion.games import balloon
from companion.games.base import Match, State, name_key
from companion.language import NAMES, words_in


def is_unnamed(name: str) -> bool:
    """Whether it is the box's word for a seat, in any language, and so nobody in particular."""
    number = name.rpartition(" ")[2]
    return number.isdecimal() and any(
        name == words_in(language).say("Player {seat}", seat=number) for language in NAMES
    )


class Player(Struct):
    """Games and wins count once a game is over; rounds as soon as they are scored."""

    name: str
    games: int = 0  # that somebody could win, so not co-op
    wins: int = 0
    rounds: int = 0  # of competitive It's a Balloon!?
    points: int = 0
    gold_taken: int = 0
    gold_right: int = 0
    guessers: int = 0  # to whom they explained, in both modes
    guessers_right: int = 0
    fastest_right: float | None = None  # seconds from the flip to a lock-in that was right
    coop_games: int = 0
    best_team_points: int | None = None  # of their co-op game with the best tier
    best_tier: int | None = None

    @property
    def points_a_round(self) -> float | None:
        return self.points / self.rounds if self.rounds else None

    @property
    def gold_share(self) -> float | None:
        return self.gold_right / self.gold_taken if self.gold_taken else None

    @property
    def understood(self) -> float | None:
        return self.guessers_right / self.guessers if self.guessers else None


def players_of(matches: Iterable[Match]) -> list[Player]:
    """Most wins first. Names that differ only in case are one player, spelled as first seen."""
    players: dict[str, Player] = {}
    for match in matches:
        if match.state.over and not match.state.counts:
            continue
        here = {n: players.setdefault(name_key(n), Player(n)) for n in match.setup.players}
        if match.state.over:
            _count_game(here, match.state)
        if isinstance(match.state, balloon.State):
            for played in match.state.played:
                if played.value is not None:
                    _count_round(here, played, match.state.setup.coop)
    named = (player for player in players.values() if not is_unnamed(player.name))
    return sorted(named, key=lambda each: (-each.wins, each.games, name_key(each.name)))


def _count_game(players: dict[str, Player], state: State) -> None:
    winners, tier, points = state.winners, state.team_tier, state.team_score
    for name, player in players.items():
        if tier is None or points is None:
            player.games += 1
            player.wins += name in winners
            continue
        player.coop_games += 1
        if (tier, points) > (player.best_tier or 0, player.best_team_points or 0):
            player.best_tier, player.best_team_points = tier, points


def _count_round(players: dict[str, Player], played: balloon.Round, coop: bool) -> None:
    players[played.explainer].guessers += len(players) - 1
    players[played.explainer].guessers_right += len(played.correct)
    points = played.points
    for name, player in () if coop else players.items():
        player.rounds += 1
        player.points += points.get(name, 0)
    if gold := played.holders.get("gold"):
        players[gold].gold_taken += 1
        players[gold].gold_right += gold in played.correct
    for name, seconds in played.lock_seconds.items():
        best = players[name].fastest_right
        if name in played.correct and (best is None or seconds < best):
            players[name].fastest_right = seconds
