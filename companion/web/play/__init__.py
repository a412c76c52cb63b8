"""Home, the lobby and the match: their routes, their views and their live stream."""
