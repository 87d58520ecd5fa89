"""A simulated table: whole campaigns played at random through the real bot, and checked after every move.

`moves/` decides what people do, `sitting.py` does it, and `checks/` judges the result. `make simulate` runs it.
"""
