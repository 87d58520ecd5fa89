"""A sheet as its card: reading all of it, and changing it by buttons and forms."""
