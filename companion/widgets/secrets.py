"""How long it takes to bring up a secret, and how long one stays up."""

HOLD_TO_LOOK = 0.6  # a knock against a button must not show it to everyone
LONGEST_LOOK = 8.0  # nor must a button that sticks, or an owner who has turned away
LONGEST_CHOICE = 15.0  # for a secret to choose from, counted from the latest click
GLIMPSE = 0.3  # too short to have read it
