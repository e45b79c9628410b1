"""Leagues that have begun. On PostgreSQL a league's row is locked after its room, or after a program."""
