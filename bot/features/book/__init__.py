"""The whole campaign as the players saw it, in one file."""
