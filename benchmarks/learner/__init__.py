"""Fits and measures the learning opponent. docs/learner.md has the commands and the figures."""
