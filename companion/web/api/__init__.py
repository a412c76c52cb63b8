"""The JSON API: `structs` says what it promises, and docs/api.md what that means."""
