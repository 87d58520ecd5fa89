"""A package for each feature, with its cog, its service and its messages."""
