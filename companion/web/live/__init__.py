"""A table's live screens: drawing them, and streaming them."""
