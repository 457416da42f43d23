"""Everything that can be set: the box's own sections, and one for each game that has settings."""

from collections.abc import Mapping
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, TypeVar, cast

from msgspec import Meta, Struct, defstruct
from msgspec.structs import astuple, replace

from companion.language import Language
from companion.table.match import Seconds
from hardware.wiring import Wiring

SectionT = TypeVar("SectionT", bound=Struct)


class TableSettings(Struct, frozen=True):
    sound: bool = True
    language: Language = "en"
    countdown: bool = False
    roster: tuple[str, ...] = ()
    phone_buttons: bool = False
    touch_delay_ms: Annotated[int, Meta(ge=0, le=100)] = 20  # a phone's credit against a wire


class HourglassSettings(Struct, frozen=True):
    seconds: Seconds = 60


class BoxSettings(Wiring, frozen=True):
    table: TableSettings = TableSettings()
    hourglass: HourglassSettings = HourglassSettings()

    def section(self, kind: type[SectionT]) -> SectionT:
        """Return a game's section, by its class."""
        return next((each for each in astuple(self) if type(each) is kind), None) or kind()

    def has(self, key: str) -> bool:
        """Say whether the section of a key such as "ring.brightness" is there."""
        return key.partition(".")[0] in self.__struct_fields__


@cache
def with_sections(sections: tuple[tuple[str, type[Struct]], ...]) -> type[BoxSettings]:
    """Make the class of settings that has these sections too."""
    fields = [(name, kind, kind()) for name, kind in sections]
    made = defstruct(
        "Settings", fields, bases=(BoxSettings,), module="companion.settings", frozen=True
    )
    return cast(type[BoxSettings], made)


def value_of(settings: BoxSettings, key: str) -> Any:
    return attrgetter(key)(settings)


def with_changes(settings: BoxSettings, changes: Mapping[str, object]) -> BoxSettings:
    """Apply changes such as "ring.brightness", but none for a game that is not installed."""
    for key in filter(settings.has, changes):
        section, name = key.split(".")
        changed = replace(getattr(settings, section), **{name: changes[key]})
        settings = replace(settings, **{section: changed})
    return settings
