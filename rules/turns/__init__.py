"""The two turn structures that a game can pick: `initiative.Initiative` and `declared.DeclaredRounds`."""
