"""Getting a seat, and the people at a table."""
