"""Rooms and all that happens in them.

Every change starts by locking the room's row (`rooms.find`), after the session's. With that one order, two
matches that finish at the same instant simply take turns.
"""
