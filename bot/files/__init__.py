"""Sheet files and campaign archives: bytes in, values out, and back. No database and no Discord."""
