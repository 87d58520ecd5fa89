"""What every feature uses: the unit of work, a fight in hand, steps, permissions and name lookup."""
