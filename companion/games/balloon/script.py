"""Presses that play the game on virtual time: steps for tests, and a whole game as a demo."""

from collections.abc import Iterator, Sequence

from companion.table.script import Demo, Driver
from hardware.inputs import Button

_PLAYERS = ("Ann", "Ben", "Cy", "Di")
# Who locks in after how many more seconds, who is right, and the word's value.
_ROUNDS = (
    ((("Ben", 31), ("Cy", 12)), ("Ben", "Di"), 2),
    ((("Di", 24), ("Ann", 3), ("Cy", 20)), ("Ann", "Cy", "Di"), 1),
    ((), (), 2),
    ((("Cy", 47), ("Ben", 9)), ("Ann", "Ben", "Cy"), 2),
)


def _expect(box: Driver, screen: str) -> None:
    if box.screen != screen:
        raise AssertionError(f"expected the {screen} screen, but this is {box.screen}:\n{box.text}")


def flip(box: Driver) -> None:
    _expect(box.press(Button.OK), "running")


def let_sand_run_out(box: Driver) -> None:
    _expect(box.wait(box.status["seconds_left"] + 0.05), "last_chance")
    box.press(Button.OK)


def score(box: Driver, value: int, correct: Sequence[str] = ()) -> None:
    _expect(box, "answers")
    box.press(*correct, Button.OK, Button.GOLD if value == 2 else Button.SILVER)


def play_round(
    box: Driver, locks: Sequence[str] = (), value: int = 1, correct: Sequence[str] = ()
) -> None:
    flip(box)
    if box.press(*locks).screen == "running":
        box.press(Button.OK).choose("End round").press(Button.OK)
    score(box, value, correct)


def _seat(name: str) -> Button:
    return Button(_PLAYERS.index(name) + 1)


def _demo(box: Driver) -> Iterator[str]:
    for number, (locks, right, value) in enumerate(_ROUNDS, 1):
        yield box.wait(1).describe(f"Round {number}.")
        yield box.tap(Button.OK).describe("OK flips the hourglass.")
        for name, seconds in locks:
            yield box.wait(seconds).tap(_seat(name)).describe(f"{name} locks in.")
        if box.screen == "running":
            yield box.wait(box.status["seconds_left"] + 0.1).describe("The sand runs out.")
            box.wait(2).tap(Button.OK)
        box.wait(2)
        for name in right:
            box.tap(_seat(name))
        yield box.describe("Those who were right press their buttons.")
        yield box.tap(Button.OK).wait(1).dial(value - 1).describe(f"It was the {value}-point word.")
        box.tap(Button.OK)


DEMO = Demo(_PLAYERS, _demo)
TEST_STEPS = flip, let_sand_run_out, score, play_round
