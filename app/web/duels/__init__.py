"""Duels: two friends and one link."""
