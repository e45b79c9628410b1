"""The ladder: a go at each rival in turn."""
