"""Gifts between sheets, and loot."""
