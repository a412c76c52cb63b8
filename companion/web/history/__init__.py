"""Past matches: the standings, each review, and the ways to take them away."""
