"""Benchmarks, on the loopback Discord of the tests: `python -m bench` and `python -m bench.soak`."""
