"""What whoever hosts the bot needs: set-up, checks, backups, logs. It speaks English."""
