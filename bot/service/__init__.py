"""Who may do what, and what one transaction does. Knows nothing of discord.py."""
