"""The engine: matches, screens, and the step from one table to the next. Pure; knows no game."""
