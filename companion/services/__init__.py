"""One short function for each use case: load the table, have `table/` decide, and save."""
