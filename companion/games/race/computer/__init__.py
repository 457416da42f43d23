"""Computer players for the race."""
