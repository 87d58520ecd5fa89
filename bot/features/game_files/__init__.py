"""A campaign's game files: changing a book's numbers, and writing a game of one's own."""
