"""A GM's word, or a player's request for it: damage, care, repairs and conditions. Also free dice."""
