"""A clock for a game's screens. While one runs, the box stays lit and saves it each second."""

from collections.abc import Mapping
from math import ceil, floor, inf
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

ScreenT = TypeVar("ScreenT", bound=Struct)
KEY = "_clocks"  # in a checkpoint
ROUNDING = 1e-6


class Clock(Struct, frozen=True):
    """It counts the seconds that it has run. With a limit it shows those left, and runs past it."""

    limit: float | None = None
    seconds: float = 0.0  # when it was last started or stopped
    since: float | None = None  # None while it stands

    @property
    def runs(self) -> bool:
        return self.since is not None

    def read(self, now: float) -> float:
        return self.seconds if self.since is None else self.seconds + max(0.0, now - self.since)

    def left(self, now: float) -> float:
        return inf if self.limit is None else self.limit - self.read(now)

    def started(self, now: float) -> "Clock":
        return Clock(self.limit, self.read(now), now)

    def stopped(self, now: float) -> "Clock":
        return Clock(self.limit, self.read(now))

    def reaches(self, seconds: float) -> float:
        """Return when it reads so many seconds, which is never while it stands."""
        return inf if self.since is None else self.since + seconds - self.seconds

    def whole(self, now: float) -> int:
        return floor(self.read(now) + ROUNDING)

    def text(self, now: float) -> str:
        return clock_text(
            self.whole(now) if self.limit is None else ceil(self.left(now) - ROUNDING)
        )


def clock_text(seconds: float) -> str:
    """Return such as 0:05, 1:02:03 or -0:12."""
    minutes, rest = divmod(int(abs(seconds)), 60)
    text = (
        f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
    )
    return f"-{text}" if seconds <= -1 else text


def clocks_in(screen: Struct) -> dict[str, Clock]:
    fields = zip(screen.__struct_fields__, astuple(screen), strict=True)
    return {name: value for name, value in fields if isinstance(value, Clock)}


def to_save(clocks: Mapping[str, Clock], now: float) -> dict[str, Any]:
    """Return what a checkpoint holds of them, which changes once a second while one runs."""
    seconds = {
        name: each.whole(now) if each.runs else each.seconds for name, each in clocks.items()
    }
    return {KEY: seconds} if seconds else {}


def with_saved_clocks(screen: ScreenT, checkpoint: Mapping[str, Any]) -> ScreenT:
    saved = checkpoint.get(KEY, {})
    clocks = clocks_in(screen).items()
    return replace(screen, **{n: replace(c, seconds=saved[n]) for n, c in clocks if n in saved})
