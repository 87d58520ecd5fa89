"""The one list of what waits for a person, which the desk, `/help`, `/inbox` and `/catchup` all read."""
