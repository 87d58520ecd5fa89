"""Words and layout. Everything here starts from a view, and knows nothing of discord.py or the database."""
