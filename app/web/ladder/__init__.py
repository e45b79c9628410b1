"""The ladder: a try at each rival in turn."""
