"""Rounds of one game at several tables. Each table plays an ordinary match."""
