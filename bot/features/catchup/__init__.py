"""What a reader has missed."""
