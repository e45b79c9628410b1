"""An experiment: its settings and lessons, its pages, and what its results say."""
