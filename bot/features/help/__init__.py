"""Finding one's place: where the fight stands, what was missed, what waits, what can be done."""
