"""What hands do to the box. Times are seconds on the monotonic clock."""

from enum import Enum

from msgspec import Struct


class Button(Enum):
    SEAT_1 = 1
    SEAT_2 = 2
    SEAT_3 = 3
    SEAT_4 = 4
    SEAT_5 = 5
    SEAT_6 = 6
    SEAT_7 = 7
    SEAT_8 = 8
    GOLD = 9
    SILVER = 10
    OK = 11
    BACK = 12

    @property
    def seat(self) -> int | None:
        return self.value if self in SEATS else None


SEATS = tuple(Button(seat) for seat in range(1, 9))


class Dial(Enum):
    DIAL = "dial"


DIAL = Dial.DIAL
Control = Button | Dial


class Press(Struct, frozen=True):
    at: float
    button: Button
    bounce: float = 0.0  # from first contact until the contact stayed closed


class Release(Struct, frozen=True):
    at: float
    button: Button


class Turn(Struct, frozen=True):
    at: float
    clicks: int  # clockwise is positive


Gesture = Press | Release | Turn
