"""Tools for whoever hosts the bot: set-up, checks, backups and logs. Their messages are in English only."""
