"""A GM's zones, and the picture of the fight on demand."""
