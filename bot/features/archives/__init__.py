"""Exporting a whole campaign as one file, and importing it."""
