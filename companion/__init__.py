"""Table Companion: a referee for games played with real cards and dice."""
