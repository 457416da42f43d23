"""`Settings`, and the settings file from which they are read. That file is never written."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import astuple

from companion.errors import Mistake, about
from companion.plugins import installed_games
from companion.reading.text import read_text
from companion.reading.toml import parse_toml
from companion.reading.unseen import naming_unseen
from companion.reading.validation import closest, convert, refuse_unknown_keys
from companion.table.match import check_names
from companion.table.settings import BoxSettings, with_changes
from hardware.wiring import BCM_PINS, I2C_PINS, SPI_PINS, DisplaySpec, wired

if TYPE_CHECKING:
    Settings = BoxSettings
else:
    Settings = installed_games().settings  # with a section for each installed game


def read_settings(path: Path, under: Mapping[str, object] | None = None) -> Settings:
    """Sections for games that are not here are passed over, so that the box still starts."""
    text = read_text(path, "settings")
    with about(path), naming_unseen(text):
        data = parse_toml(text)
        for name in [name for name in data if _is_for_an_absent_game(name, data[name])]:
            logging.getLogger(__name__).warning("%s: [%s] is for no game that is here", path, name)
            del data[name]
        settings = settings_from(data)
    given = {f"{section}.{key}" for section, keys in data.items() for key in keys}
    return with_changes(
        settings, {key: to for key, to in (under or {}).items() if key not in given}
    )


def _is_for_an_absent_game(name: str, section: object) -> bool:
    """Tell such a section from a misspelt one, and from one made up for the box's own keys."""
    games = installed_games()
    known = list(games.settings.__struct_fields__)
    if name in known or not isinstance(section, dict):
        return False
    box_keys = {key for part in astuple(BoxSettings()) for key in part.__struct_fields__}
    made_up = section and section.keys() <= box_keys - {"seconds", "sound", "language"}
    return name in games.left_out or not (made_up or closest(name, known, 0.8))


def display_settings(path: Path) -> DisplaySpec:
    """Return the display's settings even from a bad file, so that the OLED can name the fault.

    Each line is read by itself, under its section's heading, so a bad one costs only its own key.
    """
    heading, keys = "", dict[str, object]()
    with suppress(Mistake):
        for line in read_text(path, "settings").split("\n"):
            if line.lstrip().startswith("["):
                heading = line
            elif "=" in line:
                with suppress(Mistake):
                    found = parse_toml(f"{heading}\n{line}").get("display", {})
                    convert(found, DisplaySpec)
                    keys |= found
    return convert(keys, DisplaySpec)


def settings_from(data: dict[str, Any]) -> Settings:
    kind = installed_games().settings
    refuse_unknown_keys(data, kind())
    if isinstance(pins := data.get("pins"), dict) and pins.get("seats") is False:
        data = data | {"pins": pins | {"seats": []}}
    settings = convert(data, kind)
    _check_pins(settings)
    ring = settings.ring
    if ring.first >= ring.leds:
        raise Mistake(f"ring.first: there is no LED {ring.first}; use 0 to {ring.leds - 1}")
    with about("table.roster"):
        check_names(settings.table.roster)
    return settings


def _check_pins(settings: Settings) -> None:
    users = dict.fromkeys(I2C_PINS if settings.display.enabled else (), "I2C, for the OLED")
    users |= dict.fromkeys(SPI_PINS if settings.ring.enabled else (), "SPI, for the ring")
    for wire in settings.pins.wires:
        key, pin = wire.key, wire.pin
        if pin is True or pin not in BCM_PINS:
            cure = "give a BCM number from 0 to 27 (not the place on the header), or false for none"
            raise Mistake(f"{key}: {str(pin).lower()} is not a pin; {cure}")
        if pin in users:
            raise Mistake(f"{key}: BCM pin {pin} is taken by {users[pin]}; move one of them")
        users[pin] = key
    if wired(settings.pins.dial_a) != wired(settings.pins.dial_b):
        raise Mistake("pins.dial_a and pins.dial_b: a dial needs both; give two pins or none")
