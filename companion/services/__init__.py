"""Everything that can be done at a table. Pages and the API are thin faces of this."""
