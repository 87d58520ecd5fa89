"""Putting conditions on units, and the campaign's own list of what they mean."""
