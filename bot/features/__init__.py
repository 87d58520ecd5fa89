"""A package for each feature, with its cog and, as it needs them, its service and its messages."""
