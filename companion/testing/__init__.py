"""A whole box on mock pins and virtual time, for tests. `docs/extend/testing.md` describes it."""

from companion.testing.night import Night

__all__ = ["Night"]
