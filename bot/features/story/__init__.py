"""Posts that are no move, and what a message's menu does with any post."""
