"""A tone from the Pi's PWM hardware, through sysfs."""

import logging
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hardware.boot_config import PWM_FUNCTIONS
from hardware.buzzer import Tone

_CHIPS, _DEVICE_TREE = Path("/sys/class/pwm"), Path("/proc/device-tree")
# By the device, as a chip's number moves between kernels and a Pi 5's fan has one of its own.
_CHANNELS = {
    "3f20c000.pwm": {12: 0, 13: 1, 18: 0, 19: 1},
    "fe20c000.pwm": {12: 0, 13: 1, 18: 0, 19: 1},
    "1f00098000.pwm": {12: 0, 13: 1, 18: 2, 19: 3},
}
_PATIENCE = 2.0  # at boot the driver comes late, and udev grants access a moment after an export
_log = logging.getLogger(__name__)


def has_pwm(pin: int) -> bool:
    """Whether the Pi was booted with an overlay that leads its PWM to this pin."""
    if pin not in PWM_FUNCTIONS:
        return False
    lists = (path.read_bytes() for path in _DEVICE_TREE.glob("**/pwm_pins/brcm,pins"))
    return any((pin,) in struct.iter_unpack(">I", pins) for pins in lists)


def channel_of(pin: int) -> tuple[Path, int]:
    """Return the folder of the pin's PWM chip, and the number of its channel there."""
    for chip in _CHIPS.glob("pwmchip*"):
        if channels := _CHANNELS.get((chip / "device").readlink().name):
            return chip, channels[pin]
    raise FileNotFoundError(f"no chip in {_CHIPS} belongs to the header")


class PwmTone:
    """If the hardware cannot be used after all, `instead` makes another tone on the same pin.

    That is put off for as long as it may still come: claiming the pin takes it from the PWM
    until the next boot.
    """

    def __init__(self, pin: int, instead: Callable[[], Tone]) -> None:
        self._pin, self._make_other = pin, instead
        self._other: Tone | None = None
        self._channel: Path | None = None
        self._patient_until = time.monotonic() + _PATIENCE

    def sound(self, hertz: int) -> None:
        if self._other is None:
            try:
                self._write(hertz)
            except OSError as error:
                if hertz and time.monotonic() > self._patient_until:
                    _log.warning("buzzer: no hardware PWM (%s); timing it in software", error)
                    self._other = self._make_other()
        if self._other is not None:
            self._other.sound(hertz)

    def _exported(self) -> Path:
        if self._channel is None:
            chip, number = channel_of(self._pin)
            if not (chip / f"pwm{number}").exists():
                (chip / "export").write_text(str(number))
                self._patient_until = time.monotonic() + _PATIENCE
            self._channel = chip / f"pwm{number}"
        return self._channel

    def _write(self, hertz: int) -> None:
        """The kernel refuses a duty longer than the period, and anything while there is none."""
        channel = self._exported()
        if int((channel / "period").read_text()):
            (channel / "duty_cycle").write_text("0")
        if hertz:
            period = round(1e9 / hertz)
            for name, value in (("period", period), ("duty_cycle", period // 2), ("enable", 1)):
                (channel / name).write_text(str(value))

    def close(self) -> None:
        if self._other is not None:
            self._other.close()
        elif self._channel is not None:
            with suppress(OSError):  # as it is if it has never sounded
                (self._channel / "enable").write_text("0")
