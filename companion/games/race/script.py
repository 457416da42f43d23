"""Presses that play a whole race on virtual time, as a demo."""

from collections.abc import Iterator

from companion.table.script import Demo, Driver
from hardware.inputs import Button


def _demo(box: Driver) -> Iterator[str]:
    """Ann's hand is on the dial. She chooses as a hard computer would."""
    from companion.games.race.computer.choice import choose
    from companion.games.race.screens.base import state_of
    from companion.games.race.screens.turns import Choose

    yield box.describe("The deal: Ann is the only person, and three computers race her.")
    yield box.tap(Button.OK).describe("She looks at her card.")
    box.wait(2).tap(Button.OK)
    while box.screen != "result":
        assert box.screen != "error", "a screen has a bug, which is logged above"
        table = box.table
        if isinstance(table.screen, Choose):
            balloon = choose("hard", table.game, table.screen.die)
            yield box.dial(state_of(table).movable.index(balloon)).describe("Ann chooses.")
        elif box.screen == "flight":
            heading, *story = box.text.splitlines()[:-3]
            yield f"{heading}: {' '.join(story)}"
        box.tap(Button.OK, then=0.04)
        box.wait(max(0, box.table.input.guard.until - box.now))


DEMO = Demo(
    ("Ann", "Ben", "Cy", "Di"), _demo, {"computers": {"Ben": "easy", "Cy": "hard", "Di": "easy"}}
)
