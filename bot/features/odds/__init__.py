"""The chances of one attack."""
