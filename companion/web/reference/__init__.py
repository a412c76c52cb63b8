"""How to play, the rulebook, the hand checker and the odds."""
