"""The simulated students of a pretend class."""
