"""Everything that the box shows at one moment."""

from importlib import import_module
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from companion.games import GAMES
from companion.table.core import Table
from companion.table.resting import BLANK_AFTER, DIM_AFTER, glow
from companion.views import lights
from companion.views.maker import button_name
from companion.views.page import Page
from companion.views.scene import Scene, lamps, page, ring
from hardware.parts import Colour, Glow

for _views in (
    "common",
    "maker",
    "history",
    "hourglass",
    *GAMES,
):  # each registers the views of its screens
    import_module(f"companion.views.{_views}")


class Frame(Struct, frozen=True):
    page: Page
    glow: Glow
    ring: list[Colour]
    brightness: int
    lamps: tuple[bool, bool]
    until: float  # when it changes, if no input changes it before


def _warning(scene: Scene) -> str | None:
    """Takes turns with the hint. A failing display cannot speak for itself."""
    say, faults = scene.say, scene.table.faults
    texts = {
        "storage": say("Disk fault: not saving!"),
        "repair": say("Repairing the saved games"),
        "database": say("Saved games: repaired"),
        "ring": say("The ring is not working"),
    }
    if "repair" in faults:
        del texts["database"]
    if buttons := faults.get("buttons"):
        wire = buttons.wires[0]
        texts["buttons"] = say("Check the dial's wires")
        if wire.button:
            texts["buttons"] = say("Check button: {name}", name=button_name(scene, wire.button))
    if pins := faults.get("pins"):
        texts["pins"] = say("Pin BCM {n} is not free", n=pins.wires[0].pin)
    turns = [each for part, text in texts.items() if part in faults for each in (text, None)]
    return turns[scene.beat(2.0, scene.table.since) % len(turns)] if turns else None


def dark_frame(table: Table) -> Frame:
    return Frame(Page(), Glow.OFF, [lights.DARK] * table.settings.ring.leds, 1, (False, False), inf)


def view(table: Table, now: float) -> Frame:
    scene, screen, lit = Scene(table, now), table.screen, glow(table, now)
    if lit is Glow.OFF:
        return dark_frame(table)
    for idle in (DIM_AFTER, BLANK_AFTER):
        scene.changes_at(max(table.touched, table.since) + idle + 1e-6)
    shown = replace(page(screen, scene), scroll=scene.scroll)
    if table.faults and (warning := _warning(scene)):
        shown = replace(shown, hint=warning, warning=True)
    colours = lights.with_cue(scene, ring(screen, scene) or lights.resting(scene.leds))
    brightness = max(1, scene.brightness // 3) if lit is Glow.DIM else scene.brightness
    return Frame(shown, lit, colours, brightness, lamps(screen, scene), scene.until)
