"""The record of a fight, on a page or as a file."""
