"""Balloon Companion. `docs/python.md` lists the Python names that are public."""
