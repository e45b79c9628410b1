"""What live pages wait for: the counters, and the task that watches them."""
