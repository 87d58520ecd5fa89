"""What a step says in the channel, and how a fight is shown. Everything here starts from a view."""
