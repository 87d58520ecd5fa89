class StorageError(Exception):
    """One line for the host: why this database cannot be used, and what to do."""


class InUse(StorageError):
    """Another process has it. Unlike the others, this may pass by itself."""
