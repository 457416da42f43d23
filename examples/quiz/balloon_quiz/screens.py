"""What each press means in the quiz, and what the box shows."""

from typing import ClassVar

from balloon_quiz.rules import Ask, Buzz, Finish, GiveUp, Judge, QuizState
from companion.api import (
    Button,
    Colour,
    Cue,
    GameScreen,
    Page,
    Row,
    Scene,
    Screen,
    Table,
    begin,
    centred,
    choose,
    display_name,
    finish_item,
    help_item,
    in_columns,
    once_saved,
    seat_ring,
    undone_once_saved,
    ways_out,
    what_next,
    winners_heading,
)

_GREEN, _GOLD = (0, 255, 60), (255, 190, 0)
_DOUBLE_PRESS = 1.0  # seconds in which a second OK is not meant


def screen_for(state: QuizState) -> Screen:
    """The state says which screen is up, so the quiz needs no checkpoint."""
    if state.over:
        return Result()
    if state.answering:
        return Answering()
    return Question() if state.asking else Scores()


def _show(table: Table) -> Table:
    screen = screen_for(table.state(QuizState))
    return table.go(screen) if screen.guard else table.go(screen, _DOUBLE_PRESS, only=(Button.OK,))


def _score(table: Table, move: Judge | Finish) -> Table:
    """A change to the standings is shown only once it is on the disk."""
    return once_saved(table, table.game.play(move), screen_for(table.state(QuizState).apply(move)))


def _standings(scene: Scene) -> tuple[Row, ...]:
    ranked = sorted(scene.table.state(QuizState).scores.items(), key=lambda each: -each[1])
    return in_columns([Row(display_name(scene.table, name), str(score)) for name, score in ranked])


class _QuizScreen(GameScreen, frozen=True):
    def back(self, table: Table) -> Table:
        if not table.game.moves:
            return table
        undone = _show(table.undo())
        if table.game.moves[-1] in (Judge(right=True), Finish()):
            return undone_once_saved(table, undone)
        return undone.signal(Cue.UNDO)


class Scores(_QuizScreen, frozen=True):
    name: ClassVar[str] = "scores"

    def ok(self, table: Table) -> Table:
        return _show(table.play(Ask())).signal(Cue.BEEP)

    def turn(self, table: Table, clicks: int) -> Table:
        decides = table.say("The most points win.")
        finish = finish_item(table, decides, lambda table: _score(table, Finish()))
        items = [finish, help_item(table, "Quiz"), *ways_out(table)]
        return choose(table, table.say("Menu"), items)

    def page(self, scene: Scene) -> Page:
        heading = scene.say("First to {n}", n=scene.table.state(QuizState).setup.points)
        hint = scene.hint(ok=scene.say("OK: ask"), dial=scene.say("Dial: menu"))
        return Page(heading, _standings(scene), hint)


class Question(_QuizScreen, frozen=True):
    name: ClassVar[str] = "question"

    @property
    def busy(self) -> bool:
        """A phone's request for a seat must not take a buzz for its answer."""
        return True

    def press(self, table: Table, button: Button) -> Table:
        player = table.player_at(button)
        if player is None or player not in table.state(QuizState).may_buzz:
            return table
        return _show(table.play(Buzz(player))).signal(Cue.LOCK)

    def ok(self, table: Table) -> Table:
        return _show(table.play(GiveUp()))

    def page(self, scene: Scene) -> Page:
        heading = scene.say("Question {n}", n=len(scene.table.state(QuizState).answered) + 1)
        rows = centred("", scene.say("Know it? Press!"))
        return Page(heading, rows, scene.say("OK: nobody knows"))

    def ring(self, scene: Scene) -> list[Colour]:
        return seat_ring(scene, dict.fromkeys(scene.table.state(QuizState).may_buzz, _GREEN))


class Answering(_QuizScreen, frozen=True):
    name: ClassVar[str] = "answering"
    guard: ClassVar[float] = 0.5  # or a double press of silver would judge the next player too

    def press(self, table: Table, button: Button) -> Table:
        if button is Button.GOLD:
            return _score(table, Judge(right=True))
        if button is Button.SILVER:
            return _show(table.play(Judge(right=False))).signal(Cue.WRONG)
        return table

    def page(self, scene: Scene) -> Page:
        name = display_name(scene.table, scene.table.state(QuizState).answering or "")
        rows = (Row(), Row(name, centred=True, bold=True))
        return Page(scene.say("First to press"), rows, scene.say("Gold: right   Silver: wrong"))

    def ring(self, scene: Scene) -> list[Colour]:
        return seat_ring(scene, {scene.table.state(QuizState).answering or "": _GOLD})

    def lamps(self, scene: Scene) -> tuple[bool, bool]:
        return True, True


class Result(_QuizScreen, frozen=True):
    name: ClassVar[str] = "result"

    def ok(self, table: Table) -> Table:
        setup = table.state(QuizState).setup
        choices = {"points": setup.points}
        return what_next(table, lambda table: begin(table, setup.game, setup.seating, choices))

    def page(self, scene: Scene) -> Page:
        return Page(winners_heading(scene), _standings(scene), scene.say("OK: rematch or home"))

    def ring(self, scene: Scene) -> list[Colour]:
        return seat_ring(scene, dict.fromkeys(scene.table.game.state.winners, _GOLD))
