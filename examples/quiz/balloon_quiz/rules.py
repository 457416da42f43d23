"""The rules of the quiz. They know nothing of buttons, screens or time."""

from __future__ import annotations

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from companion.api import Illegal, Move, Setup, State, require

Points = Annotated[int, Meta(ge=1, le=99)]


class QuizSetup(Setup, frozen=True, kw_only=True):
    game: ClassVar[str] = "quiz"
    player_counts: ClassVar[range] = range(2, 9)

    points: Points = 5  # that win the game

    @property
    def title(self) -> str:
        return "Quiz"

    def start(self) -> QuizState:
        self.check_seating()
        return QuizState(self)


class Ask(Move, frozen=True, tag="ask"):
    pass


class Buzz(Move, frozen=True, tag="buzz"):
    player: str


class Judge(Move, frozen=True, tag="judge"):
    right: bool


class GiveUp(Move, frozen=True, tag="give_up"):
    pass


class Finish(Move, frozen=True, tag="finish"):
    pass


QuizMove = Ask | Buzz | Judge | GiveUp | Finish


class QuizState(State, frozen=True):
    setup: QuizSetup
    answered: tuple[str | None, ...] = ()  # who had each question right; None for nobody
    asking: bool = False
    answering: str | None = None
    locked_out: tuple[str, ...] = ()
    finished: bool = False

    @property
    def scores(self) -> dict[str, int]:
        return {name: self.answered.count(name) for name in self.setup.players}

    @property
    def over(self) -> bool:
        return self.finished or self.setup.points in self.scores.values()

    @property
    def begun(self) -> bool:
        return any(self.answered)

    @property
    def may_buzz(self) -> tuple[str, ...]:
        if not self.asking or self.answering:
            return ()
        return tuple(name for name in self.setup.players if name not in self.locked_out)

    def apply(self, move: QuizMove) -> QuizState:
        require(not self.over, "the game is over")
        match move:
            case Ask():
                require(not self.asking, "a question is open already")
                return replace(self, asking=True)
            case Buzz(player):
                require(player in self.may_buzz, f"{player} may not answer now")
                return replace(self, answering=player)
            case Judge(right):
                return self._judged(right)
            case GiveUp():
                require(self.may_buzz, "no question waits for an answer")
                return self._closed(None)
            case Finish():
                return QuizState(self.setup, self.answered, finished=True)

    def _judged(self, right: bool) -> QuizState:
        if self.answering is None:
            raise Illegal("nobody is answering")
        if right:
            return self._closed(self.answering)
        state = replace(self, answering=None, locked_out=(*self.locked_out, self.answering))
        return state if state.may_buzz else self._closed(None)

    def _closed(self, winner: str | None) -> QuizState:
        return QuizState(self.setup, (*self.answered, winner))

    def details(self) -> dict[str, object]:
        return {
            "scores": self.scores,
            "answering": self.answering,
            "locked_out": list(self.locked_out),
        }
