"""Rooms: playing with a class, or with a group round a table."""
