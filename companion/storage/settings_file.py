"""Read and check the settings file. It is never written."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import Mistake, about
from companion.games.balloon import check_tiers
from companion.games.base import check_names
from companion.settings import Settings
from companion.storage.shapes import convert, refuse_unknown_keys
from companion.storage.text import read_text
from companion.storage.toml import parse_toml
from hardware.wiring import BCM_PINS, I2C_PINS, SPI_PINS, DisplaySpec, wired


def read_settings(path: Path) -> Settings:
    text = read_text(path, "settings")
    with about(path):
        return settings_from(parse_toml(text))


def display_settings(path: Path) -> DisplaySpec:
    """As much as can be read of a bad file, so that the OLED can say what is wrong with it."""
    with suppress(Mistake):
        section = re.search(r"^\s*\[display\][^[]*", read_text(path, "settings"), re.MULTILINE)
        return convert(parse_toml(section[0])["display"] if section else {}, DisplaySpec)
    return DisplaySpec()


def settings_from(data: dict[str, Any]) -> Settings:
    refuse_unknown_keys(data, Settings())
    if isinstance(pins := data.get("pins"), dict) and pins.get("seats") is False:
        data = data | {"pins": pins | {"seats": []}}
    settings = convert(data, Settings)
    _check_pins(settings)
    ring = settings.ring
    if ring.first >= ring.leds:
        raise Mistake(f"ring.first: there is no LED {ring.first}; use 0 to {ring.leds - 1}")
    for players, tiers in settings.balloon.tiers.items():
        with about(f"balloon.tiers.{players}"):
            check_tiers(tiers)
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
