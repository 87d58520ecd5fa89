"""A person's own data: a copy of it, or its erasure."""
