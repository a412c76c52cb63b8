"""Adding a copy of a database to this one. Nothing that is here is removed or replaced."""
