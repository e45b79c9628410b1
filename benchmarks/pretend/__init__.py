"""The pretend class: where its habits come from, and how its first lesson comes out."""
