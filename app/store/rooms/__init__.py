"""Rooms and all that happens in them: load, lock, and apply what an activity says has changed."""
