"""A trusted television's keys, which stand for the dial and the buttons in the middle."""

from companion.remote import wire
from companion.table.core import Table
from hardware.inputs import Button, Gesture, Press, Release, Turn, Via

_CLICKS = {"NEXT": 1, "PREVIOUS": -1}


def gestures_of(message: wire.FromTv, table: Table, now: float) -> list[Gesture]:
    if message.key is not None and message.key not in table.memory.tvs:
        return []
    if (name := message.pressed.name) in _CLICKS:
        return [Turn(now, _CLICKS[name], Via.TV)]
    return [Press(now, Button[name], origin="TV", via=Via.TV), Release(now, Button[name])]
