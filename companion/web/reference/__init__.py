"""Lessons, the rulebook, the hand checker and the odds."""
