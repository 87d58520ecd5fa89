"""Making, showing and changing sheets."""
