"""The database: its models, set-up, migrations and backups."""
