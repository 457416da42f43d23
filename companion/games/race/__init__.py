"""The Great Balloon Race and Himmelsstürmer, two editions of one game."""
