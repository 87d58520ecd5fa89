"""What a step says, and how a fight is shown. Everything here starts from a view."""
