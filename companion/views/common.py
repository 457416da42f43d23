"""The screens that belong to no one game."""

from msgspec.structs import replace

from companion.games.base import SEAT_NUMBERS
from companion.table.core import short
from companion.table.join import Join
from companion.table.menus import Confirm, Lazy, Leaflet, Menu, Notice, Slider
from companion.table.names import Speller
from companion.table.preferences import BrightnessSlider
from companion.table.sand import Countdown
from companion.table.saving import Saving
from companion.table.step import Mishap
from companion.views import lights
from companion.views.page import ROWS, Page, Row, centred
from companion.views.picture import wrapped
from companion.views.scene import Scene, page, ring
from hardware.parts import Colour


@page.register
def menu_page(menu: Menu, scene: Scene) -> Page:
    items = menu.items(scene.table)
    place = menu.place(items)

    def row(at: int) -> Row:
        item = items[at]
        return Row(item.label, item.value, at == place)

    return Page(
        menu.title(scene.table),
        scene.page_holding(Lazy(len(items), row), place),
        scene.say("Turn to choose, then OK"),
    )


@page.register
def _confirm(confirm: Confirm, scene: Scene) -> Page:
    shown = menu_page(confirm, scene)
    lines = wrapped(confirm.consequence)
    lines += [""] * (2 - len(lines))
    return replace(shown, rows=(*map(Row, lines), *shown.rows))


@page.register
def _notice(notice: Notice, scene: Scene) -> Page:
    rows = [Row(line) for line in wrapped(notice.text)]
    return Page(notice.heading, scene.alternating(rows), scene.say("OK: close"))


@page.register
def _leaflet(leaflet: Leaflet, scene: Scene) -> Page:
    heading, text = leaflet.pages[leaflet.at]
    scene.scroll = leaflet.at, len(leaflet.pages)
    return Page(heading, tuple(map(Row, wrapped(text))), scene.say("OK: next   Back: close"))


@page.register
def _slider(slider: Slider, scene: Scene) -> Page:
    hint = scene.say("Dial: change   OK: keep")
    return Page(rows=centred("", slider.label), hint=hint, big=slider.form.format(slider.value))


@page.register
def _countdown(countdown: Countdown, scene: Scene) -> Page:
    rows = centred("", scene.say("Pens ready!"))
    return Page(rows=rows, hint=scene.say("OK: now   Back: wait"), big=str(countdown.number))


@ring.register
def _countdown_ring(countdown: Countdown, scene: Scene) -> list[Colour]:
    return lights.sectors(scene.leds, [lights.SILVER, lights.DARK] * countdown.number)


def shield(scene: Scene, heading: str, player: str, hint: str) -> Page:
    """Before a secret."""
    return Page(heading, centred("", f"{short(player)},", scene.say("shield the screen")), hint)


def winners_heading(scene: Scene) -> str:
    winners = scene.table.game.state.winners
    if len(winners) == 1:
        return scene.say("{name} wins!", name=short(winners[0]))
    return scene.say("A shared win!") if winners else scene.say("Game over")


@page.register
def _mishap(_: Mishap, scene: Scene) -> Page:
    lines = wrapped(scene.say("That screen has a bug. It is in the log. Your game is safe."))
    return Page(scene.say("Sorry!"), tuple(map(Row, lines)), scene.say("OK: carry on"))


@page.register
def _saving(saving: Saving, scene: Scene) -> Page:
    assert saving.behind is not None
    shown = page(saving.behind, scene)
    # A quick disk is done before anyone could read it.
    slow = not scene.before(scene.table.touched + 0.15)
    return replace(shown, hint=scene.say("Saving…")) if slow else shown


@page.register
def _join(join: Join, scene: Scene) -> Page:
    say, seating = scene.say, join.seating(scene.table)
    rows = [Row(short(name), say("seat {seat}", seat=seat)) for seat, name in seating.items()]
    how = say("Press your button to join"), say("Or dial how many")
    missing = join.counts[0] - len(seating)
    if not seating:
        return Page(say("Who plays?"), centred("", *how), say("Back: home"))
    if missing > 0:
        hint = scene.hint(say("{n} more needed", n=missing), *how)
    else:
        hint = scene.hint(
            say("OK: begin"), say("Your button: join or leave"), how[1], say("Gold: names")
        )
    if len(rows) > ROWS:  # the second page is the last four, so that it is never nearly empty
        rows = rows[:ROWS] + rows[-ROWS:]
    shown = scene.alternating(rows, list(seating).index(join.seats[-1]))
    return Page(say("Who plays?"), shown, hint, corner=str(len(seating)))


@ring.register
def _join_ring(join: Join, scene: Scene) -> list[Colour]:
    seats = [lights.RAINBOW[s - 1] if s in join.seats else lights.DARK for s in SEAT_NUMBERS]
    return lights.sectors(scene.leds, seats)


@page.register
def _speller(speller: Speller, scene: Scene) -> Page:
    say = scene.say
    wheel = [speller.letter(step).replace(" ", "_") for step in range(-3, 4)]
    wheel[3] = f"[ {wheel[3]} ]"
    rows = Row(f"{speller.text}_", centred=True, bold=True), Row(), *centred("   ".join(wheel))
    hint = scene.hint(say("OK: add   Back: delete"), say("✓ or gold: done"))
    return Page(say("Spell the name"), rows, hint)


@ring.register
def _trying_brightness(slider: BrightnessSlider, scene: Scene) -> list[Colour]:
    scene.brightness = slider.value
    return [lights.SAND] * scene.leds
