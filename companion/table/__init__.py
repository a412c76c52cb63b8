"""What a table is, and who may do what at it. Each decision gives a new table, or a refusal."""
