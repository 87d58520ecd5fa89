"""The errors that make a database unusable."""


class StorageError(Exception):
    """An error whose one line tells the host why this database cannot be used, and what to do."""


class InUse(StorageError):
    """Another process has claimed the database. Unlike other storage errors, this may pass by itself."""
