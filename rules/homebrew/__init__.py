"""The games that are all file: every rule of theirs comes from a `GameFile`."""
