"""Solo play: a match against the computer."""
