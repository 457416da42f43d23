"""`Settings`, the public name for the settings with a section for each installed game."""

from typing import TYPE_CHECKING

from companion.plugins import installed_games

if TYPE_CHECKING:
    from companion.table.settings import BoxSettings as Settings
else:
    Settings = installed_games().settings

__all__ = ["Settings"]
