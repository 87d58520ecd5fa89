"""The errors that make a database unusable."""


class StorageError(Exception):
    """An error whose one line tells the host why this database cannot be used, and what to do."""


class InUse(StorageError):
    """Another process has claimed the database. Unlike other storage errors, this may pass by itself."""


class UnreadableGameError(StorageError):
    """The text of one campaign's game is missing or damaged. The other campaigns can still be played."""
