"""The saved games, and the settings and files that the box reads at its start."""
