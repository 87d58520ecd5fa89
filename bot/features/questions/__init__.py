"""What a GM asks of players outside their moves: a check, or an answer in character."""
