"""Whose turn it is, how long each has taken, and the scores. The table knows the other rules."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from companion.games import base
from companion.games.base import Seconds, check_names, require

TITLE = "Any game"
LONGEST_NAME = 40
SECONDS, INCREMENTS, POINTS = range(1, 3601), range(601), range(-999_999, 1_000_000)
ClockKind = Literal["up", "turn", "bank", "off"]
Time = Annotated[float, Meta(ge=0, le=1e7)]


class Setup(base.Setup, frozen=True, kw_only=True):
    game: ClassVar[str] = "any"
    player_counts: ClassVar[range] = range(1, 9)
    name_keys: ClassVar[tuple[str, ...]] = ("player", "to", "winner")

    name: str = ""
    clock: ClockKind = "up"
    seconds: Seconds = 60  # for each turn, or in each player's bank
    increment: Annotated[int, Meta(ge=0, le=INCREMENTS[-1])] = 0  # to a bank, after each turn
    scoring: Literal["end", "rounds"] = "end"
    wins: Literal["highest", "lowest"] = "highest"

    @property
    def title(self) -> str:
        return self.name.strip() or TITLE

    def start(self) -> State:
        self.check_seating()
        require(len(self.name) <= LONGEST_NAME, f"a game's name has {LONGEST_NAME} letters at most")
        check_names([self.title])
        first = self.players[0]
        return State(self, first, first, dict.fromkeys(self.players, (0.0, 0)))


class Start(base.Move, frozen=True, tag="start"):
    """A round begins."""


class Pass(base.Move, frozen=True, tag="pass"):
    seconds: Time = 0.0  # that the turn took
    out: bool = False  # for the rest of the round
    to: str | None = None  # if not to the next


class Reverse(base.Move, frozen=True, tag="reverse"):
    pass


class EndRound(base.Move, frozen=True, tag="end_round"):
    seconds: Time = 0.0


class Choose(base.Move, frozen=True, tag="choose"):
    """Between rounds: who begins the next."""

    player: str


class Score(base.Move, frozen=True, tag="score"):
    """It takes the place of an earlier one for the same round and player."""

    player: str
    points: Annotated[int, Meta(ge=POINTS[0], le=POINTS[-1])]
    round: Annotated[int, Meta(ge=1, le=100_000)] = 1


class Finish(base.Move, frozen=True, tag="finish"):
    seconds: Time = 0.0
    winner: str | None = None  # counts if there are no scores


Move = Start | Pass | Reverse | EndRound | Choose | Score | Finish


class State(base.State, frozen=True):
    setup: Setup
    turn: str  # between rounds, who begins the next
    beginner: str  # of this round
    used: dict[str, tuple[float, int]]  # each player's seconds and turns
    round: int = 1
    in_a_round: bool = False
    backward: bool = False
    out: tuple[str, ...] = ()
    entries: dict[int, dict[str, int]] = {}  # by round
    finish: Finish | None = None

    @property
    def over(self) -> bool:
        return self.finish is not None

    @property
    def lit_handsets(self) -> tuple[str | None, ...]:
        return (self.turn,)

    @property
    def begun(self) -> bool:
        played = any(turns for _, turns in self.used.values())
        return played or bool(self.entries or (self.finish and self.finish.winner))

    @property
    def lowest_wins(self) -> bool:
        return self.setup.wins == "lowest"

    @property
    def scores(self) -> dict[str, int]:
        rounds = self.entries.values()
        return {n: sum(each.get(n, 0) for each in rounds) for n in self.players} if rounds else {}

    @property
    def winners(self) -> tuple[str, ...]:
        if self.entries and len(self.players) > 1:
            return super().winners
        return (self.finish.winner,) if self.finish and self.finish.winner else ()

    @property
    def seconds_and_turns(self) -> dict[str, tuple[float, int]]:
        return {} if self.setup.clock == "off" else self.used

    def allowance(self, player: str) -> float | None:
        """Return the seconds that their next turn may take, if there is a limit."""
        (seconds, turns), setup = self.used[player], self.setup
        if setup.clock == "bank":
            return setup.seconds + setup.increment * turns - seconds
        return setup.seconds if setup.clock == "turn" else None

    def after(self, player: str, out: tuple[str, ...] = ()) -> str | None:
        """Return who comes next of those who are not out, which may be this player again."""
        names = self.players[::-1] if self.backward else self.players
        at = names.index(player) + 1
        return next((name for name in names[at:] + names[:at] if name not in out), None)

    def with_clock(self, seconds: float) -> State:
        return self._spent(seconds, turns=0) if self.in_a_round else self

    def _spent(self, seconds: float, turns: int = 1) -> State:
        before, taken = self.used[self.turn]
        return replace(self, used=self.used | {self.turn: (before + seconds, taken + turns)})

    def _next_round(self) -> State:
        first = self.after(self.beginner) or self.beginner
        return replace(self, turn=first, round=self.round + 1, in_a_round=False, out=())

    def _require_player(self, name: str | None) -> None:
        require(name is None or name in self.players, f"{name!r} is not one of the players")

    def apply(self, move: Move) -> State:
        require(not self.over or isinstance(move, Score), "the game is over")
        if isinstance(move, Pass | EndRound):
            require(self.in_a_round, "the round has not begun")
        if isinstance(move, Start | Choose):
            require(not self.in_a_round, "the round has begun")
        match move:
            case Start():
                return replace(self, in_a_round=True, beginner=self.turn)
            case Pass(seconds, is_out, to):
                self._require_player(to)
                out = (*self.out, self.turn) if is_out else self.out
                out = tuple(name for name in out if name != to)
                state, following = self._spent(seconds), to or self.after(self.turn, out)
                return replace(state, turn=following, out=out) if following else state._next_round()
            case Reverse():
                return replace(self, backward=not self.backward)
            case EndRound(seconds):
                return self._spent(seconds)._next_round()
            case Choose(player):
                self._require_player(player)
                return replace(self, turn=player)
            case Score(player, points, number):
                self._require_player(player)
                entry = self.entries.get(number, {}) | {player: points}
                return replace(self, entries=self.entries | {number: entry})
            case Finish(seconds, winner):
                self._require_player(winner)
                state = self._spent(seconds) if self.in_a_round else self
                last = self.round if self.in_a_round else max(1, self.round - 1)
                return replace(state, finish=move, round=last, in_a_round=False, out=())

    def details(self) -> dict[str, object]:
        return {
            "name": self.setup.name,
            "clock": self.setup.clock,
            "round": self.round,
            "turn": None if self.over else self.turn,
            "seconds": {name: round(seconds, 3) for name, (seconds, _) in self.used.items()},
            "scores": self.scores,
        }

    def report(self) -> list[str]:
        stage = "over" if self.over else f"round {self.round}: {self.turn}'s turn"
        times = ", ".join(
            f"{name} {seconds:.0f} s" for name, (seconds, _) in self.seconds_and_turns.items()
        )
        scores = ", ".join(f"{name} {score}" for name, score in self.scores.items())
        return list(filter(None, (stage, times, scores)))
