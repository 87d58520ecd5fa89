"""Damage, healing and repairs that a GM rules or a player requests, and free dice."""
