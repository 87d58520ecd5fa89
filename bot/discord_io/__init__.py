"""The edge that touches discord.py: answering interactions, delivering the outbox, running the timers."""
