"""What a game's demo and its test steps may do with a box that runs on virtual time."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol, Self

from msgspec import Struct

from companion.table.core import Table
from hardware.inputs import Button


class Driver(Protocol):
    """`companion.simulator.scripted` says what each of these does."""

    now: float

    @property
    def table(self) -> Table: ...
    @property
    def status(self) -> dict[str, Any]: ...
    @property
    def screen(self) -> str: ...
    @property
    def text(self) -> str: ...
    def wait(self, seconds: float) -> Self: ...
    def tap(self, button: Button, hold: float = ..., then: float = ...) -> Self: ...
    def dial(self, clicks: int) -> Self: ...
    def press(self, *buttons: Button | str | int) -> Self: ...
    def choose(self, *labels: str) -> Self: ...
    def describe(self, happening: str) -> str: ...


class Demo(Struct, frozen=True):
    """A whole game for `companion demo`, which prints each text that the script yields."""

    players: tuple[str, ...]
    script: Callable[[Driver], Iterator[str]]
    choices: Mapping[str, Any] = {}
