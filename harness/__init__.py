"""Real servers and a light client, all on loopback, for the tests and the benchmarks."""
