"""Cybersuit: mechas, a d20 and turns in order of initiative."""
