"""Numbers on sheets, such as credits or XP."""
