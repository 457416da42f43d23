"""A quiz buzzer for Balloon Companion. `GAME` is all that the box sees of it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from balloon_quiz.rules import Points, QuizMove, QuizSetup, QuizState
from balloon_quiz.screens import screen_for
from companion.api import (
    Award,
    Demo,
    Driver,
    Figure,
    Flag,
    Game,
    Item,
    Offer,
    Table,
    begin,
    open_join,
    setting_item,
)


class QuizSettings(Struct, frozen=True):
    points: Points = 5


def offers(table: Table) -> list[Offer]:
    def join(table: Table) -> Table:
        return open_join(table, QuizSetup.player_counts, lambda t, seats: begin(t, "quiz", seats))

    return [Offer("Quiz", join)]


def resume(table: Table, checkpoint: Mapping[str, Any]) -> Table:
    return table.go(screen_for(table.state(QuizState)))


def set_up(table: Table, seating: Mapping[int, str], choices: Mapping[str, Any]) -> QuizSetup:
    points = choices.get("points", table.settings.section(QuizSettings).points)
    return QuizSetup(players=tuple(seating.values()), seats=tuple(seating), points=points)


def settings_items(table: Table) -> list[Item]:
    values = {points: str(points) for points in (3, 5, 10, 20)}
    return [setting_item(table, table.say("Quiz: points to win"), "quiz.points", values)]


def help_pages(table: Table) -> dict[str, tuple[tuple[str, str], ...]]:
    text = table.say("The first to press answers. If it is wrong, the others may try.")
    return {"Quiz": ((table.say("How it goes"), text),)}


def stats(played: Sequence[tuple[QuizState, str]]) -> list[Figure]:
    right = sum(state.scores[name] for state, name in played)
    return [Figure("quiz_right", right, "Quiz answers", award=Award("know_all", "Know-all"))]


def demo(box: Driver) -> Iterator[str]:
    yield box.press("ok").describe("The host opens a question.")
    yield box.press("Ann", "Ben").describe("Ann presses just before Ben.")
    yield box.press("silver", "Ben").describe("She is wrong, and Ben tries.")
    box.press("gold")


GAME = Game(
    setup=QuizSetup,
    moves=QuizMove,
    offers=offers,
    resume=resume,
    set_up=set_up,
    help_pages=help_pages,
    settings=QuizSettings,
    settings_items=settings_items,
    flags=(Flag("points", "Quiz: how many points win.", range(1, 100)),),
    stats=stats,
    locale=Path(__file__).with_name("locale"),
    demo=Demo(("Ann", "Ben"), demo, {"points": 1}),
)
