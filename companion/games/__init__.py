"""Our own games. The box finds them as it finds any other, through their entry points."""
