"""The exact chances of one attack."""
