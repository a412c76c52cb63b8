"""The routes that browsers use. Each works as a plain form, and htmx makes it smoother."""
