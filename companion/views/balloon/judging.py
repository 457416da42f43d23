"""From the end of the sand to the score."""

from itertools import pairwise
from math import inf

from msgspec.structs import replace

from companion.games.balloon import Holder, State
from companion.table.balloon.holders import WhoHolds, marker_name
from companion.table.balloon.judging import Answers, LastChance, WordValue
from companion.table.balloon.sheet import state_of
from companion.table.balloon.words import Reveal
from companion.table.core import short
from companion.views import lights
from companion.views.common import menu_page
from companion.views.page import (
    BLANK,
    CURSOR,
    GOLD,
    NEXT,
    RIGHT,
    SILVER,
    WRONG,
    Page,
    Row,
    centred,
)
from companion.views.picture import fits, wrapped
from companion.views.scene import Scene, lamps, page, ring
from hardware.inputs import Button
from hardware.parts import Colour

_PHOTO_FINISH = 0.25
_NEWS_SECONDS = 1.5


@page.register
def _last_chance(screen: LastChance, scene: Scene) -> Page:
    say = scene.say
    rows = centred(say("No answer yet?"), say("Write a word now."))
    big = say("STOP") if screen.sheet.left else say("Time!")
    return Page(rows=rows, hint=say("OK: all have written"), big=big)


@ring.register
def _last_chance_ring(_: LastChance, scene: Scene) -> list[Colour]:
    return lights.run_out(scene.leds)


@page.register
def _holder(holder: WhoHolds, scene: Scene) -> Page:
    shown = menu_page(holder, scene)
    return replace(shown, hint=scene.hint(shown.hint, scene.say("Or your button, then OK")))


@ring.register
def _holder_ring(holder: WhoHolds, scene: Scene) -> list[Colour]:
    colour = lights.GOLD if holder.marker == "gold" else lights.SILVER
    return [lights.dimmed(colour, 0.5)] * scene.leds


def _photo_finishes(state: State, scene: Scene) -> list[str]:
    lines = []
    for at, (first, second) in enumerate(pairwise(state.locks)):
        if first.seconds is None or second.seconds is None:
            continue
        gap, markers = second.seconds - first.seconds, state.setup.markers
        if 0 <= gap <= _PHOTO_FINISH:
            name = short(first.player or marker_name(scene.table, markers[at]))
            ms = f"{gap * 1000:.{int(gap < 0.01)}f}"
            ahead = scene.say("{name} {ms} ms ahead", name=name, ms=ms)
            lines.append(ahead if gap else scene.say("Dead heat: luck decided"))
    return lines


@page.register
def _reveal(reveal: Reveal, scene: Scene) -> Page:
    say, sheet = scene.say, reveal.sheet
    if not reveal.shown:
        rows = centred("", *wrapped(say("Everybody reads out their answer.")))
        return Page(say("What was it?"), rows, say("OK: reveal the word"))
    rows = (Row(), *(Row(line, centred=True, bold=True) for line in wrapped(sheet.word)))
    worth = scene.count("{n} point", "{n} points", sheet.value)
    large = Page(rows=centred("", worth), hint=say("OK: who was right?"), big=sheet.word.upper())
    return large if fits(large) else Page(say("The word"), rows, large.hint, worth)


@page.register
def _answers(answers: Answers, scene: Scene) -> Page:
    state, say, sheet = state_of(scene.table), scene.say, answers.sheet
    held = {name: marker for marker, name in state.holders.items()}
    rows = []
    for at, name in enumerate(state.guessers):
        unticked = WRONG if at < sheet.judged else NEXT if 0 < at == sheet.judged else BLANK
        marker = marker_name(scene.table, held[name]) if name in held else ""
        tick = RIGHT if name in sheet.right else unticked
        rows.append(Row(f"{tick} {short(name)}", marker, at == answers.cursor))
    heading, done = say("Who was right?"), CURSOR * (answers.cursor is None) + say("Done")
    if sheet.word and fits(Page(sheet.word.upper(), corner=CURSOR + say("Done"))):
        heading = sheet.word.upper()  # the first cheer must not wipe it before all have read it
    changed, when = answers.latest or (0, -inf)
    if scene.before(when + _NEWS_SECONDS):
        name = state.guessers[changed]
        right, wrong = (
            say("{name}: right", name=short(name)),
            say("{name}: wrong", name=short(name)),
        )
        news = f"{RIGHT} {right}" if name in sheet.right else f"{WRONG} {wrong}"
        return Page(heading, scene.page_holding(rows, changed), news, done)
    if answers.cursor is not None:
        hint = say("OK: tick   Dial on to Done")
        return Page(heading, scene.page_holding(rows, answers.cursor), hint, done)
    ways = [say("Right? Press your button"), say("In turn: gold ✓, silver ✗")]
    seats = all(Button(seat) in scene.table.settings.pins.buttons for seat in state.setup.seating)
    by_the_middle = sheet.judged or not seats or isinstance(scene.table.game.moves[-1], Holder)
    ways = ways[::-1] if by_the_middle else ways
    hint = scene.hint(*_photo_finishes(state, scene), *ways, say("OK: done"))
    in_turn = changed + 1 == sheet.judged < len(rows)  # then on to the one who is judged next
    return Page(heading, scene.alternating(rows, changed + in_turn), hint, done)


@ring.register(Answers)
@ring.register(WordValue)
def _ticks_ring(screen: Answers | WordValue, scene: Scene) -> list[Colour]:
    """A sector for each guesser, bright if they were right, dashed red if judged wrong."""
    faint, sheet = lights.dimmed(lights.SILVER, 0.2), screen.sheet
    guessers = state_of(scene.table).guessers
    wrong = set(range(sheet.judged))
    if isinstance(screen, Answers) and screen.latest:
        wrong.add(screen.latest[0])
    ticks = [
        lights.GREEN if name in sheet.right else lights.URGENT if at in wrong else faint
        for at, name in enumerate(guessers)
    ]
    sectors = lights.sectors(scene.leds, ticks)
    dashed = scene.leds >= 2 * len(guessers)
    return [
        lights.DARK if dashed and led % 2 and colour == lights.URGENT else colour
        for led, colour in enumerate(sectors)
    ]


@lamps.register(Answers)
@lamps.register(WordValue)
def _judging_lamps(screen: Answers | WordValue, scene: Scene) -> tuple[bool, bool]:
    """Lit while a press on them would count."""
    judging = screen.sheet.judged < len(state_of(scene.table).guessers)
    if isinstance(screen, WordValue):
        judging = screen.asks_the_value
    guard = scene.table.guard
    guarded = guard.covers(Button.GOLD) and scene.before(guard.until)
    live = not guarded and judging
    return live, live


@page.register
def _value(screen: WordValue, scene: Scene) -> Page:
    say, right, value = scene.say, len(screen.sheet.right), screen.sheet.value
    rows: tuple[Row, ...] = (
        Row(say("Which word was it?")),
        Row(scene.count("{n} point", "{n} points", 1), f"{SILVER} " + say("Silver"), value == 1),
        Row(scene.count("{n} point", "{n} points", 2), f"{GOLD} " + say("Gold"), value == 2),
    )
    heading = scene.count("{n} was right", "{n} were right", right)
    if not right:
        rows = centred("", say("Nobody scores.")) if screen.sheet.word else rows
        return Page(say("Nobody right?"), rows, say("OK: score   Back: ticks"))
    return Page(heading, rows, say("Dial: change   OK: score"))
