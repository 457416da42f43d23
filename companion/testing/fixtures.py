"""The pytest plug-in, which an entry point names."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from companion.testing.night import Night


@pytest.fixture
def night(tmp_path: Path) -> Iterator["Night"]:
    """A box with no saved games, on its home screen."""
    from companion.testing.night import Night

    box = Night(tmp_path, seed=0)
    yield box
    box.store.close()
