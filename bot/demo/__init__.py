"""The real bot on a simulated server, for the demo, the playground and the tests."""
