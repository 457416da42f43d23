"""The programs that make the case, the soldered board and the manual's pictures. Not installed."""

from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
