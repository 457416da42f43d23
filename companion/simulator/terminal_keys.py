"""Work the hands from a terminal, which gives only letters: no key's place, and no release."""

from collections.abc import Callable
from math import inf

from companion.simulator.hands import KEYS, Hands
from hardware.inputs import Button

# What the places of these keys give on other layouts, where that is not another of our keys.
_PLACES = "12345678gshq"
_LAYOUTS = {
    "Arabic": "١٢٣٤٥٦٧٨لساض",
    "Belgian": "&é\"'(§è!gshq",
    "Czech": "+ěščřžýágshq",
    "French": "&é\"'(-è_gshq",
    "Greek": "12345678γσηq",
    "Hebrew": "12345678עדיq",
    "Russian": "12345678пырй",
    "Slovak": "+ľščťžýágshq",
    "Ukrainian": "12345678пірй",
}
_BY_PLACE = {
    letter: place for row in _LAYOUTS.values() for letter, place in zip(row, _PLACES, strict=True)
}
_NAMED = {
    "KEY_ENTER": Button.OK,
    "KEY_BACKSPACE": Button.BACK,
    "KEY_DELETE": Button.BACK,
    "KEY_ESCAPE": Button.BACK,
}
_TURNS = {"KEY_RIGHT": 1, "KEY_DOWN": 1, "KEY_LEFT": -1, "KEY_UP": -1}
_QUIT = ("q", "\x03")

# A key that is held comes again within a second, and from then on quicker than any finger.
_FIRST_REPEAT, _REPEAT = 1.0, 0.095
_STILL_HELD = 0.13  # allows for a repeat that is read late
_PASTED = 0.008  # keys this close were sent together, by a script or by a slow link
_H_WAITS, _LONGEST_HOLD = 2.0, 15.0  # H is next to G, so it is also hit by mistake
_MIDDLE_HOLD = 1.5  # enough to end a round


class TerminalKeys:
    """A held key is one press. H before a key holds its button, until that key comes again."""

    def __init__(self, hands: Hands, spelling: Callable[[], bool] = lambda: False) -> None:
        self._hands, self._spelling = hands, spelling
        self._key: Button | str | None = None  # the latest key, which came at `_at`
        self._at = -inf
        self._undecided = False  # whether it may be the first of a held key's repeats
        self._repeating = False
        self._h_at: float | None = None
        self._held_since: dict[Button, float] = {}
        self.quit = False

    @property
    def holding_next(self) -> bool:
        return self._h_at is not None

    def type(self, letter: str, name: str, now: float) -> None:
        if not name and letter.isprintable() and self._spelling():
            if self._undecided:
                self._act(now)
            self._key, self._undecided, self._repeating = None, False, False
            self._hands.type(letter)
            return
        letter = _BY_PLACE.get(letter.casefold(), letter.casefold())
        key = (KEYS | {" ": Button.OK}).get(letter) or _NAMED.get(name) or name or letter
        key = letter if letter in _QUIT else key
        gap = now - self._at if key == self._key and name not in _TURNS else inf
        begins = self._undecided and _PASTED <= gap <= _REPEAT
        self._repeating = begins or (self._repeating and gap <= _STILL_HELD)
        if self._undecided and not self._repeating:
            self._act(now)
        self._key, self._at = key, now
        self._undecided = not self._repeating and gap <= _FIRST_REPEAT
        if not (self._repeating or self._undecided):
            self._act(now)

    def tend(self, now: float) -> None:
        """Act on a key that did not repeat, and end the holds that are over. Call it often."""
        if self._undecided and now - self._at > _REPEAT:
            self._undecided = False
            self._act(now)
        if self._h_at is not None and now - self._h_at > _H_WAITS:
            self._h_at = None
        for button, since in list(self._held_since.items()):
            if now - since > (_LONGEST_HOLD if button.seat else _MIDDLE_HOLD):
                self._let_go(button)

    def _act(self, now: float) -> None:
        key, holding, self._h_at = self._key, self.holding_next, None
        if key in _QUIT:
            self.quit = True
        elif key == "h":
            self._h_at = None if holding else now
        elif key in _TURNS:
            self._hands.turn(_TURNS[key])
        elif key in (Button.OK, Button.BACK) and self._spelling():
            self._hands.type(key)
        elif isinstance(key, Button):
            self._press(key, holding and key in KEYS.values(), now)

    def _press(self, button: Button, holding: bool, now: float) -> None:
        if button in self._held_since:
            self._let_go(button)
        elif holding:
            self._held_since[button] = now
            self._hands.down(button)
        else:
            self._hands.tap(button)

    def _let_go(self, button: Button) -> None:
        del self._held_since[button]
        self._hands.up(button)
