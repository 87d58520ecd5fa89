"""A whole small game. On their turn, each child throws a snowball or ducks."""
