"""The ways in which another browser, or another address, becomes the same player."""
