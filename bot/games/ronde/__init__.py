"""Ronde in Discord: its commands, forms and words."""
