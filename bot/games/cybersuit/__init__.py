"""Cybersuit in Discord: its commands, forms and words."""
