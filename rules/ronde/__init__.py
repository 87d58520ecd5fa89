"""Ronde: people and cruisers, a d10 table, and rounds in which everyone acts at once."""
