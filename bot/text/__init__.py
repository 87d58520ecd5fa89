"""Words and layout as plain data. Knows nothing of discord.py, the database or any one game."""
