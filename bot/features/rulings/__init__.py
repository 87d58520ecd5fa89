"""A GM's word, or a player's request for it: damage, care and repairs. Also free dice."""
