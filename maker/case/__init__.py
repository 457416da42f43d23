"""The enclosure, as code. `python3 start.py case` makes it; docs/build/printing.md says how."""

from pathlib import Path

STL = Path(__file__).with_name("stl")  # the default build, ready to print
