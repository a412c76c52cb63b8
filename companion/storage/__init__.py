"""Keeping tables: rows, migrations, loading and saving, the cache and the broadcast."""
