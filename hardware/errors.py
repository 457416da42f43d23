"""How a part says that it does not work."""

import logging
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from hardware.wiring import Wire


class HardwareError(Exception):
    """A part cannot be used. The text is one line that gives the cause and the cure."""


class Fault(Struct, frozen=True):
    """What is wrong with a part that the box plays on without."""

    cause: str  # for the log
    wires: tuple[Wire, ...] = ()  # those at fault, if the trouble is with single wires

    @classmethod
    def on_wires(cls, causes: Mapping[Wire, str]) -> "Fault | None":
        text = "; ".join(f"{wire} {cause}" for wire, cause in causes.items())
        return cls(text, tuple(causes)) if causes else None


def close_each(closers: Iterable[Callable[[], object]]) -> None:
    """A part that fails to close must not keep the others lit, or the game from being saved."""
    for close in closers:
        try:
            close()
        except Exception as error:  # each back end has its own
            logging.getLogger(__name__).warning("a part did not close cleanly: %s", error)
