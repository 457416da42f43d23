"""The die and the turn, for a race on the players' own board."""
