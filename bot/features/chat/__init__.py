"""Ordinary messages in the story: kept as they are, or posted again in character."""
