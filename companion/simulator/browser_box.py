"""The simulated box for the page /box: its clicks in, and its lights out."""

import time
from collections import deque

from companion.daemon.loop import Daemon
from companion.remote.wire import Hand
from companion.simulator.hands import Hands
from companion.simulator.legend import legend_of
from hardware.inputs import Button
from hardware.mock import MockBox
from hardware.parts import Glow


class BrowserBox:
    """`hand` is safe from any thread. The other methods belong to one."""

    def __init__(self, box: MockBox, daemon: Daemon) -> None:
        self._box, self._daemon = box, daemon
        self._hands = Hands(box, daemon.type)
        self._asked: deque[Hand] = deque()

    def hand(self, hand: Hand) -> None:
        self._asked.append(hand)

    def _do(self, hand: Hand) -> None:
        button = Button.__members__.get(hand.what)
        if hand.does == "turn":
            self._hands.turn(-1 if hand.what == "-1" else 1)
        elif hand.does == "type":
            self._hands.type(button or hand.what[0])
        elif button:
            (self._hands.down if hand.does == "down" else self._hands.up)(button)

    def let_go(self) -> None:
        """A page that is closed must leave no button down."""
        self.looks()
        for button in list(self._hands.held):
            self._hands.up(button)
        while not self._hands.idle:
            time.sleep(0.01)
            self._hands.tend()

    def looks(self) -> object:
        while self._asked:
            self._do(self._asked.popleft())
        self._hands.tend()
        box, legend, picture = self._box, legend_of(self._daemon.table), self._box.oled.picture
        return {
            "ring": box.leds.colours,
            "lamps": box.lit,
            "tone": box.tone,
            "oled": picture.tobytes() if picture else None,
            "text": self._daemon.frame.page.text,
            "dim": box.oled.glow is Glow.DIM,
            "buttons": [button.name for button in box.wiring.pins.buttons],
            "typing": legend.typing,
        }
