"""Tables, queries and migrations. This layer knows the rules' types, and nothing of Discord or of wording."""
