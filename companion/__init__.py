"""Balloon Companion. `docs/extend/python.md` lists the Python names that are public."""
