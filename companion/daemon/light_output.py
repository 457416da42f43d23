"""Gets frames to the lamps and the ring."""

from math import inf

from companion.daemon.chores import next_chore_time
from companion.screens.frame import Frame
from hardware.errors import HardwareError
from hardware.lamps import Lamps
from hardware.parts import Ring

FIRST_RESEND = 1.0  # so that a ring in motion is never sent the same frame twice


class LightOutput:
    def __init__(self, lamps: Lamps, ring: Ring) -> None:
        self._lamps, self._ring = lamps, ring
        self._sent: object = None
        self.resend_at = -inf  # an LED keeps a glitch on the data wire until the next frame
        self.fault: str | None = None

    def show(self, frame: Frame, now: float) -> None:
        """Set the lamps first, as they are quicker, and then the ring if it is due."""
        self._lamps.show(*frame.lamps)
        new = (frame.ring, frame.brightness) != self._sent
        if new or now >= self.resend_at or self.fault:
            self._sent = frame.ring, frame.brightness
            self.resend_at = now + FIRST_RESEND if new else next_chore_time(now)
            try:
                self._ring.show(frame.ring, frame.brightness)
                self.fault = None
            except HardwareError as error:
                self.fault = str(error)
