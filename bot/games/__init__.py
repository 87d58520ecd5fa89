"""The games that come with the bot, a package each, and the registry that finds them."""
