"""Opening, joining, advancing and ending a fight."""
