"""Tables, queries and migrations. Knows the rules' types, and nothing of Discord or of words."""
