"""All balloons at a glance."""

from typing import ClassVar

from companion.games.race.flight import space_at
from companion.games.race.screens.base import state_of
from companion.games.race.screens.commentary import name_of, place_name
from companion.games.race.screens.strip import SIGNS, letters
from companion.table.page import Page, Row, in_columns
from companion.table.scene import Scene
from companion.widgets.menus import Listing


class Overview(Listing, frozen=True):
    name: ClassVar[str] = "balloons"

    def page(self, scene: Scene) -> Page:
        state, rows = state_of(scene.table), []
        for balloon in sorted(range(len(state.positions)), key=lambda each: -state.positions[each]):
            at = state.positions[balloon]
            space = space_at(state.setup.track, at)
            sign = f"{SIGNS[space]} " if space and space != "forward" else ""
            name, letter = name_of(scene, balloon), letters(scene, state.setup)[balloon]
            label = name if name.startswith(letter) else f"{letter}={name}"
            rows.append(Row(label, sign + place_name(scene, at)))
        return self.listed(
            scene, scene.say("All balloons"), in_columns(rows), scene.say("OK: close")
        )
