"""What waits for a GM: filing a request, and the changes that it would make."""
