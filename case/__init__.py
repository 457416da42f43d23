"""The enclosure, as code. `python3 start.py case` makes it; docs/printing.md says how."""
