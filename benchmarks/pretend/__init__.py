"""The pretend class: where its habits come from, how its first lesson comes out, and how fast it plays."""
