"""A WS2812 ring on SPI, which needs no root and works on every Pi."""

import os
import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from hardware.errors import HardwareError
from hardware.parts import Colour
from hardware.wiring import RingSpec

DEVICE = "/dev/spidev0.0"
_SET_SPEED = 0x40046B04  # SPI_IOC_WR_MAX_SPEED_HZ
_HERTZ = 6_250_000  # one SPI byte to a WS2812 bit
_LATCH = bytes(240)  # cures a first LED stuck green, and is needed after it where MOSI idles high
_LONGEST = 4096  # the kernel's buffer
_PULSES = [bytes(0xF8 if v >> bit & 1 else 0xC0 for bit in range(7, -1, -1)) for v in range(256)]
_CHANNEL_MILLIAMPS, _DARK_MILLIAMPS = 20, 1


@lru_cache(maxsize=4)
def _duties(brightness: int) -> bytes:
    """From a level as the eye sees it to the LED's duty. What is clearly lit stays lit."""
    duties = (round(255 * (level / 255) ** 2.2 * brightness / 100) for level in range(256))
    return bytes(max(duty, level >= 48) for level, duty in enumerate(duties))


def milliamps(duties: Sequence[int]) -> float:
    """What a frame draws, given three duties for each LED."""
    return sum(duties) * _CHANNEL_MILLIAMPS / 255 + len(duties) // 3 * _DARK_MILLIAMPS


class SpiRing:
    def __init__(self, spec: RingSpec) -> None:
        self._spec = spec
        self._device: int | None = None
        way = 1 if spec.direction == "clockwise" else -1
        self._in_wire_order = itemgetter(
            *(
                (led - spec.first) * way % spec.leds * 3 + "RGB".index(channel)
                for led in range(spec.leds)
                for channel in spec.order
            )
        )

    def duties(self, colours: Sequence[Colour], brightness: int) -> bytes:
        """The frame as the LEDs take it, dimmed as far as the current limit asks."""
        levels = bytes(self._in_wire_order(bytes(chain.from_iterable(colours))))
        duties = levels.translate(_duties(brightness))
        dark, drawn = self._spec.leds * _DARK_MILLIAMPS, milliamps(duties)
        if drawn > self._spec.max_milliamps:
            share = (self._spec.max_milliamps - dark) / (drawn - dark)
            duties = bytes([int(duty * share) for duty in duties])
        return duties

    def show(self, colours: Sequence[Colour], brightness: int) -> None:
        pulses = map(_PULSES.__getitem__, self.duties(colours, brightness))
        try:
            os.write(self._open(), b"".join([_LATCH, *pulses, _LATCH])[:_LONGEST])
        except OSError as error:
            self.close()
            raise HardwareError(f"{DEVICE}: {error.strerror}; run `companion doctor`") from error

    def _open(self) -> int:
        if self._device is None:
            import fcntl  # Windows has none, and needs only the mocks

            self._device = os.open(DEVICE, os.O_WRONLY)
            fcntl.ioctl(self._device, _SET_SPEED, struct.pack("I", _HERTZ))
        return self._device

    def close(self) -> None:
        if self._device is not None:
            os.close(self._device)
        self._device = None
