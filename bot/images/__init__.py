"""Pictures: those that users upload, and the map of a fight."""
