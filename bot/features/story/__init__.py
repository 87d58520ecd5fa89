"""Posts that are not moves, and the message menus that edit, delete or keep any post."""
