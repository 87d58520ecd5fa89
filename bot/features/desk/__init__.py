"""The GM's desk, which lists all that waits on a GM."""
