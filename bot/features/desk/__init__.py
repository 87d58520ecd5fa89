"""All that waits on a GM."""
