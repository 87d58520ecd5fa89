"""`/help`, `/status` and `/inbox`: where the fight stands, what waits and what can be done."""
