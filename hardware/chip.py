"""The header's GPIO chip, and who holds its lines. Looking claims nothing."""

import os
from collections.abc import Iterable
from pathlib import Path

from hardware.errors import HardwareError
from hardware.wiring import Wire

CONSUMER = "balloon-companion"
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_PROGRAMS = (CONSUMER, "lg")  # how a running box shows, through gpiod and through lgpio


def header_chip() -> str:
    """The device behind the 40-pin header, whose number moves between kernels."""
    import gpiod  # for Linux only

    denied = None
    for path in sorted(map(str, Path("/dev").glob("gpiochip[0-9]*"))):
        try:
            with gpiod.Chip(path) as chip:
                if chip.get_info().label in _HEADER_LABELS:
                    return path
        except PermissionError:
            denied = path
        except OSError:
            continue
    if denied:
        cure = "run `sudo adduser $USER gpio`, then log in again"
        if "NOTIFY_SOCKET" in os.environ:  # the service, which nobody logs in as
            cure = (
                "run `sudo systemd/install.sh` again, see that the device belongs to the group "
                "gpio, and look for overrides in `systemctl cat balloon-companion`"
            )
        raise HardwareError(f"no permission for {denied}; {cure}")
    raise HardwareError("no GPIO chip is labelled as a Pi's header; use Raspberry Pi OS's kernel")


def holders(wires: Iterable[Wire]) -> dict[Wire, str]:
    """For each of these whose line is in use, the name that its holder has given."""
    import gpiod

    with gpiod.Chip(header_chip()) as chip:
        lines = {wire: chip.get_line_info(wire.pin) for wire in wires}
    return {wire: line.consumer or "the kernel" for wire, line in lines.items() if line.used}


def is_a_program(holder: str) -> bool:
    return holder in _PROGRAMS


def held_by(holder: str) -> str:
    """The cause and the cure, to follow a wire's name."""
    if is_a_program(holder):
        cure = "stop it, such as the service: `sudo systemctl stop balloon-companion`"
        return f'is held by another program ("{holder}"); {cure}'
    return f'is held by "{holder}"; move the wire and that key, or free the pin in config.txt'
