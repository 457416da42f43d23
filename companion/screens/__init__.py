"""The box's own screens: home, names, history, settings, hourglass and wiring test. Pure."""
