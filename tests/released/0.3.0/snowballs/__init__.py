"""A whole small game. Once a round, in any order, each child throws a snowball or ducks."""
