"""The games that a campaign writes as files, in Discord: their words, cards and sample NPCs."""
