"""A drive: what each phone is shown of it, the host's forms, its record, and what is printed."""
