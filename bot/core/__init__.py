"""What every feature uses: the unit of work, the fight in hand, the games, and name lookup."""
