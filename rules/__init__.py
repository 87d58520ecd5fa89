"""The rules of play: no Discord, database, clock or human language. Start at `rules.engine.apply`."""
