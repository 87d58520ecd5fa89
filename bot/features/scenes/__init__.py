"""Fights that a GM has prepared and kept, and the one that each game comes with."""
