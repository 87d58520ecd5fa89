"""What a unit does in any game, by command or by the buttons of a turn notice."""
