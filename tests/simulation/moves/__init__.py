"""What people do. To add a move, write a function in one of these files, and give it a weight in `campaign.py`."""
