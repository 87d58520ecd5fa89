"""Taking steps back."""
