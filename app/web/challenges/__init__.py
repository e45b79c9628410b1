"""Challenges: a score as a link, at which everyone else gets one try."""
