"""A campaign's channels, GMs and settings."""
