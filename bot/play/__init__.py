"""Taking a step in a fight: who may, what is stored, what is said, and who may read it afterwards."""
