"""Fights between players that need no GM: the challenge, its answer, and others who would join."""
