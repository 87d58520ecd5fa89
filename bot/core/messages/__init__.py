"""What a game needs to put its events, actions and forms into words."""
